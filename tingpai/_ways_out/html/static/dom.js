// Making elements. Text is only ever set as text.

const TILE_NAMES = JSON.parse(document.getElementById("tile-names").textContent);
export const tileName = (name) => TILE_NAMES[name.slice(0, 2)];

export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

// A tile's name may carry a river's marks: "_" as drawn, "*" riichi, "-" called.
export function tile(name) {
  const marks = { _: " as-drawn", "*": " declared", "-": " called" };
  const extra = [...name.slice(2)].map((mark) => marks[mark]).join("");
  const face = make("i", `t t${name.slice(0, 2)}${extra}`);
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", tileName(name));
  face.dataset.tile = name.slice(0, 2);
  return face;
}

export const tiles = (names, className = "") =>
  make("span", `tiles ${className}`, ...names.map(tile));

export const meldTiles = (meld) => tiles(meld.tiles, meld.concealed ? "meld concealed" : "meld");

// One of our own sentences, with pictures for the tiles that it spells.
export function pictured(text) {
  const pictures = (spelled) =>
    tiles(
      [...spelled.slice(0, -1)].map((rank) => rank + spelled.at(-1)),
      "worded",
    );
  return text
    .split(/\[?\b(\d+[mpsz])\b\]?/)
    .map((part, place) => (place % 2 ? pictures(part) : part));
}

// An action of the table model, as its word and its tiles.
export function actionLabel({ type, meld, discard }) {
  return make("span", "action", type, tiles(meld, "small"), ...(discard ? [tile(discard)] : []));
}
