// The tiles to click. They are one tab stop; arrow keys move among them.
import { make, tile, tileName } from "./dom.js";
import { button, say } from "./page.js";

const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export function tileButton(names, label, onClick) {
  const made = button("tile", onClick, ...names.map(tile));
  made.setAttribute("aria-label", label);
  return made;
}

let touched = false;
addEventListener("pointerdown", ({ pointerType }) => {
  touched = pointerType === "touch";
});

// A finger may miss, so its first tap only lifts the tile.
export function discardButton(name, onChoice) {
  const made = tileButton([name], say("discard", { tile: tileName(name) }), (event) => {
    const byTouch = touched && event.detail > 0;
    if (made.classList.contains("lifted") || !(byTouch || event.detail > 1)) return onChoice();
    if (!byTouch) return; // the second half of a double click
    document.querySelector(".lifted")?.classList.remove("lifted");
    made.classList.add("lifted");
  });
  return made;
}

export function buildPicker(root, onPick) {
  const rows = [..."mpsz"].map((suit) =>
    [...(suit === "z" ? "1234567" : "1234567890")].map((rank) => {
      const name = rank + suit;
      const made = tileButton([name], say("add", { tile: tileName(name) }), () =>
        onPick(name, made.ariaDisabled !== "true"),
      );
      return Object.assign(made, { tabIndex: name === "1m" ? 0 : -1, value: name });
    }),
  );
  root.append(...rows.map((row) => make("div", "", ...row)));
  root.addEventListener("keydown", (event) => {
    if (!MOVES[event.key]) return;
    event.preventDefault();
    const from = rows.findIndex((row) => row.includes(event.target));
    const row = rows[from + MOVES[event.key][0]] ?? rows[from];
    const column = rows[from].indexOf(event.target) + MOVES[event.key][1];
    row[Math.max(0, Math.min(column, row.length - 1))].focus();
  });
  root.addEventListener("focusin", (event) => {
    for (const it of rows.flat()) it.tabIndex = it === event.target ? 0 : -1;
  });
  return rows.flat();
}
