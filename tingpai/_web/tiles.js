// Tiles in the browser: spelling them, drawing them, and the picker. The server reads all notation.

const SUITS = ["m", "p", "s", "z"];
export const kindOf = (name) => (name[0] === "0" ? "5" : name[0]) + name[1];
const place = (name) => 20 * SUITS.indexOf(name[1]) + 2 * kindOf(name)[0] - (name[0] === "0");

export const sorted = (names) => [...names].sort((a, b) => place(a) - place(b));

// Compact mpsz. A called river tile ends in "-", and so keeps its suit.
export const spell = (names) => names.join("").replace(/([mpsz])(?=\d\1)/g, "");

export const spellMeld = ({ tiles, concealed }) =>
  concealed ? `(${spell(tiles)})` : `[${spell(tiles)}]`;

export function tileButton(names, label, onClick) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "tile" });
  button.setAttribute("aria-label", label);
  button.addEventListener("click", onClick);
  for (const name of names) {
    button.append(Object.assign(document.createElement("i"), { className: `t t${name.slice(0, 2)}` }));
  }
  return button;
}

// The tiles of a meld that starts at `name`, or null if there is no such meld.
export function meldFrom(name, type) {
  const [rank, suit] = [Number(kindOf(name)[0]), name[1]];
  if (type !== "chi") return [name, ...Array(type === "pon" ? 2 : 3).fill(kindOf(name))];
  return suit === "z" || rank > 7 ? null : [name, `${rank + 1}${suit}`, `${rank + 2}${suit}`];
}

// Whether a set still has the tiles `wanted` once those `used` are gone.
export function available(wanted, used, { players, redFives }) {
  const all = [...used, ...wanted];
  return wanted.every((name) => {
    if (players === 3 && name[1] === "m" && !"19".includes(name[0])) return false;
    if (name[0] === "0" && (!redFives || all.filter((other) => other === name).length > 1)) return false;
    return all.filter((other) => kindOf(other) === kindOf(name)).length <= 4;
  });
}

// The picker is one tab stop; arrow keys move within it.
export function buildPicker(root, onPick) {
  const rows = SUITS.map((suit) =>
    [...(suit === "z" ? "1234567" : "1234567890")].map((rank) => {
      const name = rank + suit;
      const button = tileButton([name], `Add ${name}`, () => onPick(name));
      return Object.assign(button, { tabIndex: name === "1m" ? 0 : -1, value: name });
    }),
  );
  for (const row of rows) root.appendChild(document.createElement("div")).append(...row);
  const moves = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
  root.addEventListener("keydown", (event) => {
    if (!moves[event.key]) return;
    event.preventDefault();
    const from = rows.findIndex((row) => row.includes(event.target));
    const row = rows[from + moves[event.key][0]] ?? rows[from];
    const column = rows[from].indexOf(event.target) + moves[event.key][1];
    row[Math.max(0, Math.min(column, row.length - 1))].focus();
  });
  root.addEventListener("focusin", (event) => {
    for (const button of rows.flat()) button.tabIndex = button === event.target ? 0 : -1;
  });
  return rows.flat();
}
