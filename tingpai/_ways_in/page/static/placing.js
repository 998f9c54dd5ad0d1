// What a click on a tile does to a position. `placed` is the server's reading of each field, and
// lacks one that has a typo. In the state, `into` is the field that tiles go to, `way` how they go
// there, and `run` the tiles of a chi so far. `redFives`, among the fields, is the server's word on
// whether the rules have them.
import { available, isMeld, mayRun, setOf, sorted, spell } from "./tiles.js";

const MELDS = ["pon", "chi", "kan", "concealed"];
const OPPONENT = ["discard", "drawn", "riichi", "called", ...MELDS];
const WAYS = {
  melds: MELDS,
  river: ["discard", "called"],
  right: OPPONENT,
  across: OPPONENT,
  left: OPPONENT,
};
const MARKS = { drawn: "_", riichi: "*", called: "-" };
const RIVERS = ["left", "across", "right", "river"];
export const FIELDS = [
  "hand",
  "melds",
  "dora_indicators",
  "river",
  "right",
  "across",
  "left",
  "visible",
  "offer",
];

export const targetOf = ({ into }) => (FIELDS.includes(into) ? into : "hand");
export const waysOf = (fields) => WAYS[targetOf(fields)] ?? [];
export const wayOf = (fields) =>
  waysOf(fields).includes(fields.way) ? fields.way : waysOf(fields)[0];
export const runOf = (fields) =>
  (wayOf(fields) === "chi" && fields.run?.match(/[0-9][mps]/g)?.slice(0, 2)) || [];
export const handSize = ({ hand = [], melds = [] }) => hand.length + 3 * melds.length;

function hasRoom(fields, placed) {
  const [target, way] = [targetOf(fields), wayOf(fields)];
  const items = placed[target] ?? [];
  const melds = items.filter((item) => isMeld(item) && item.tiles.length > 1);
  if (MELDS.includes(way)) return melds.length < 4 && !(way === "chi" && fields.players === "3");
  if (way === "riichi")
    return !items.some((item) =>
      isMeld(item) ? item.tiles.length > 1 && !item.concealed : item.includes("*"),
    );
  return { hand: handSize(placed) < 14, dora_indicators: items.length < 5 }[target] ?? true;
}

const isInRiver = (item, name) => !isMeld(item) && item.startsWith(name) && !item.endsWith("-");

// The tile in a river that a click could stand for, if there is one: as its field and its place.
function fromRiver(wanted, fields, placed) {
  const [target, way] = [targetOf(fields), wayOf(fields)];
  const calls = MELDS.includes(way) && way !== "concealed";
  const rivers = RIVERS.filter((it) => (way === "called" ? it === target : it !== target));
  for (const field of calls || way === "called" || target === "offer" ? rivers : []) {
    const items = (placed[field] ?? []).filter((item) => !isMeld(item));
    const place = items.findLastIndex((item) => wanted.some((name) => isInRiver(item, name)));
    const own = field === "river" && ["melds", "offer"].includes(target);
    if (place >= 0 && !own && (target !== "offer" || place === items.length - 1))
      return { field, place };
  }
  return null;
}

// The tiles that a click would use, and any of them that it takes from a river; or null if it cannot.
export function tilesFor(name, fields, placed) {
  const way = wayOf(fields);
  const rules = { players: Number(fields.players ?? 4), redFives: fields.redFives };
  const size = { pon: 3, kan: 4, concealed: 4 }[way];
  const tiles = size ? setOf(name, size, rules.redFives) : [...runOf(fields), name];
  if (!hasRoom(fields, placed) || (way === "chi" && !mayRun(tiles))) return null;
  // A called river tile is counted with its meld.
  const { offer: _, ...counted } = placed;
  const used = Object.values(counted)
    .flat()
    .flatMap((item) => (isMeld(item) ? item.tiles : item.endsWith("-") ? [] : [item]));
  const taken = fromRiver(tiles, fields, placed);
  // A meld may well be of other copies, so it takes one from a river only if it has to.
  if (available(tiles, used, rules) && (!taken || MELDS.includes(way))) return { tiles };
  if (!taken) return way === "called" ? { tiles } : null;
  const others = used.toSpliced(used.indexOf(placed[taken.field][taken.place]), 1);
  return available(tiles, others, rules) ? { tiles, taken } : null;
}

// What a click changes at once: a chi gathers its tiles, and only one tile declares riichi.
export function afterClick(name, fields) {
  if (wayOf(fields) === "riichi") return { way: "" };
  if (wayOf(fields) !== "chi") return null;
  const run = [...runOf(fields), name];
  return mayRun(run) ? { run: run.length < 3 ? run.join("") : "" } : null;
}

// The text of the fields that change. The hand's text may have spelled melds too.
function respelled(field, items, placed) {
  const after = { ...placed, [field]: ["hand", "visible"].includes(field) ? sorted(items) : items };
  const together = ["hand", "melds"].includes(field) && after.hand && after.melds;
  return Object.fromEntries(
    (together ? ["hand", "melds"] : [field]).map((name) => [name, spell(after[name])]),
  );
}

export function adding(name, fields, placed) {
  const [target, way] = [targetOf(fields), wayOf(fields)];
  const { tiles, taken } = tilesFor(name, fields, placed) ?? {};
  if (!tiles || (way === "chi" && tiles.length < 3)) return null;
  if (target === "offer") return { offer: name, ...(taken && { source: taken.field }) };
  const river = taken && placed[taken.field];
  const marked = taken && {
    [taken.field]: spell(river.with(taken.place, `${river[taken.place]}-`)),
  };
  if (taken && way === "called") return marked;
  const item = MELDS.includes(way)
    ? { tiles: sorted(tiles), concealed: way === "concealed" }
    : name + (MARKS[way] ?? "");
  // Text with a typo is kept, for its writer to mend.
  if (!placed[target]) return { [target]: `${fields[target]} ${spell([item])}` };
  return { ...marked, ...respelled(target, [...placed[target], item], placed) };
}

export function removing(field, item, place, placed) {
  const items = placed[field] ?? [];
  const isIt = (other) => spell([other]) === spell([item]);
  const found = items[place] && isIt(items[place]) ? place : items.findLastIndex(isIt);
  return found < 0 ? null : respelled(field, items.toSpliced(found, 1), placed);
}
