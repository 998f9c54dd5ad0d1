// A table seen from one seat, drawn from a scene of scenes.py.
import { make, meldTiles, tile, tiles } from "./dom.js";

const RIVER_WIDTH = 6;
const RIVER_ROWS = 3; // the last runs on

function river(seat) {
  const rows = Array.from({ length: RIVER_ROWS }, () => make("div"));
  seat.river.forEach((name, place) => {
    const face = tile(name);
    face.classList.toggle("offered", Boolean(seat.offers) && place === seat.river.length - 1);
    rows[Math.min(Math.floor(place / RIVER_WIDTH), RIVER_ROWS - 1)].append(face);
  });
  return make("div", "pond", ...rows);
}

function heldTiles(seat, showHidden) {
  if (seat.hand && (showHidden || seat.shown)) {
    return [tiles(seat.hand), ...(seat.drawn ? [tiles([seat.drawn])] : [])];
  }
  return [make("span", "tiles", ...Array.from({ length: seat.held }, () => make("i", "t back")))];
}

// A tile that was won on as it was added to a pon, or extracted, is outlined there.
function melds(seat) {
  const made = seat.melds.map(meldTiles);
  const faces = made.flatMap((meld) => [...meld.children]);
  faces.findLast((it) => it.dataset.tile === seat.robbed)?.classList.add("offered");
  return made;
}

// Each side is laid out as if it were the nearest, and the stylesheet turns it.
function side(seat, name, showHidden) {
  const drawn = make("div", `side ${seat.side}`, river(seat), plate(seat, name));
  if (seat.riichi) drawn.append(make("i", "stick"));
  if (seat.side !== "own") {
    drawn.append(make("div", "held", ...heldTiles(seat, showHidden), ...melds(seat)));
  }
  return drawn;
}

function plate(seat, name) {
  const wind = make("b", seat.dealer ? "dealer" : "", seat.wind);
  return make("div", "plate", wind, make("span", "", seat.score), make("small", "", name ?? ""));
}

function centre(scene) {
  const counters = make("small", "", scene.wall);
  if (scene.sticks) counters.append(" ", make("i", "stick"), `×${scene.sticks}`);
  return make("div", "centre", make("b", "", scene.title), tiles(scene.indicators), counters);
}

// `dress` may turn each tile of the player's own hand into something else, such as a button.
export function drawScene(root, scene, { names = [], showHidden = false, dress = tile } = {}) {
  const [own] = scene.seats;
  const square = make(
    "div",
    "square",
    ...scene.seats.map((seat, place) => side(seat, names[place], showHidden)),
    centre(scene),
  );
  const held = make("span", "tiles", ...(own.hand ?? []).map((name) => dress(name, false)));
  const drawn = make("span", "tiles", ...(own.drawn ? [dress(own.drawn, true)] : []));
  root.replaceChildren(
    make("div", "board", square),
    make("div", "own-hand", held, drawn, ...melds(own)),
  );
}
