// The form that a position is entered in, by typing and by clicking.
import { ask } from "./api.js";
import { make, tileName, tiles } from "./dom.js";
import { $, button, keepingFocus, say, sentence } from "./page.js";
import { buildPicker, tileButton } from "./picker.js";
import {
  adding,
  afterClick,
  FIELDS,
  handSize,
  removing,
  runOf,
  targetOf,
  tilesFor,
  wayOf,
  waysOf,
} from "./placing.js";
import { change, fieldsOf, go, state } from "./state.js";
import { isMeld, sorted } from "./tiles.js";

const form = $("position");
const inputs = [...form.elements].filter((input) => input.name);
const rowOf = (field) => form.querySelector(`[data-field="${field}"]`);

export const positionOf = (fields) =>
  Object.fromEntries(
    inputs.filter(({ name }) => fields[name]).map(({ name }) => [name, fields[name]]),
  );

// `draft` marks a position as still being entered, so that a half of a hand is not analyzed.
function edit(changes, replace) {
  const { from, cut: _cut, tick: _tick, ...fields } = state();
  // What a step into a draw has set belongs to that hand, and not to the next. What the user has
  // set since then belongs to both.
  const start = from && { ...fieldsOf(from), ...changes };
  const stepped = { ...fields, from: from && String(new URLSearchParams(positionOf(start))) };
  const base = from && "hand" in changes ? { ...start, into: fields.into } : stepped;
  const draft = "hand" in changes || "melds" in changes ? "1" : fields.draft;
  go({ ...base, ...changes, draft }, { replace });
}

// Clicks wait their turn, each for the reading of the text that the one before has left.
let clicks = Promise.resolve();
let returns = 0; // through the history, which drop the clicks that still wait
addEventListener("popstate", () => {
  returns += 1;
});
function afterReading(changesFor) {
  const returnsAtClick = returns;
  clicks = clicks.then(async () => {
    while (returns === returnsAtClick) {
      const asked = JSON.stringify(positionOf(state()));
      const { tiles: placed, red_fives: redFives } = await ask("counts", JSON.parse(asked));
      if (asked !== JSON.stringify(positionOf(state()))) continue;
      const changes = placed && changesFor({ ...state(), redFives }, placed);
      return changes && edit(changes, handSize(placed) < 13 && Boolean(state().draft));
    }
  });
}

// How a tile goes in is settled at the click, since the choice may change before its turn comes.
const picker = buildPicker($("picker"), (name, isOpen) => {
  const { into, way, run } = state();
  const next = isOpen ? afterClick(name, state()) : null;
  if (next) change(next, { replace: true });
  if (!next?.run)
    afterReading((fields, placed) => adding(name, { ...fields, into, way, run }, placed));
});

function drawRack(field, items = []) {
  const rack = rowOf(field).querySelector(".rack");
  const shown = field === "hand" ? sorted(items) : items;
  if (rack.dataset.shows === JSON.stringify(shown)) return;
  rack.dataset.shows = JSON.stringify(shown);
  const buttons = shown.map((item, place) => {
    const names = isMeld(item) ? item.tiles : [item];
    const remove = () => afterReading((_, placed) => removing(field, item, place, placed));
    const made = tileButton(names, say("remove", { tile: names.map(tileName).join(", ") }), remove);
    made.classList.toggle("meld", isMeld(item));
    made.classList.toggle("concealed", Boolean(item.concealed));
    return made;
  });
  const hadFocus = rack.contains(document.activeElement);
  keepingFocus(rack, () => rack.replaceChildren(...buttons));
  if (hadFocus && !buttons.length) rowOf(field).querySelector(".target").focus();
}

export function drawPlaced(stated, { tiles: placed, red_fives: redFives }) {
  const fields = { ...stated, redFives };
  for (const field of FIELDS) drawRack(field, placed[field]);
  for (const it of picker) it.setAttribute("aria-disabled", !tilesFor(it.value, fields, placed));
}

// Settings are folded away, so each that is not at its default is also shown where it can be undone.
function drawChips(fields) {
  const chips = inputs
    .filter((input) => !FIELDS.includes(input.name) && fields[input.name] && input.value)
    .map((input) => {
      const value = input.selectedOptions?.[0].text ?? input.value;
      const text = `${input.labels[0].querySelector("span").textContent}: ${value}`;
      const chip = button("chip", () => edit({ [input.name]: "" }), make("span", "", text), "×");
      chip.setAttribute("aria-label", say("remove", { tile: text }));
      return chip;
    });
  const shows = chips.map((chip) => chip.textContent).join();
  if ($("chips").dataset.shows === shows) return;
  $("chips").dataset.shows = shows;
  keepingFocus(form.querySelector(".buttons"), () => $("chips").replaceChildren(...chips));
}

// House rules come only from an address, and are on the list for as long as it has them.
function listHouseRules(spelling) {
  const select = form.elements.preset;
  select.querySelector(".unlisted")?.remove();
  const listed = [select.dataset.default, ...[...select.options].map((it) => it.value)];
  if (!spelling || listed.includes(spelling)) return;
  const text = spelling.startsWith("{") ? say("houseRules") : spelling;
  select.append(Object.assign(make("option", "unlisted", text), { value: spelling }));
}

export function drawForm(fields) {
  listHouseRules(fields.preset);
  for (const input of inputs) {
    if (input.value !== (fields[input.name] ?? "")) input.value = fields[input.name] ?? "";
    if (input.selectedIndex < 0) input.value = ""; // a default, spelled out
  }
  for (const field of FIELDS) {
    rowOf(field)
      .querySelector(".target")
      .setAttribute("aria-pressed", field === targetOf(fields));
  }
  const field = rowOf(targetOf(fields)).querySelector(".target").textContent;
  $("into").replaceChildren(say("into", { field }), " ", tiles(runOf(fields), "small"));
  for (const it of $("ways").querySelectorAll("button")) {
    it.hidden = !waysOf(fields).includes(it.dataset.way);
    it.setAttribute("aria-current", it.dataset.way === wayOf(fields));
  }
  drawChips(fields);
}

export function showFieldError({ error, field } = {}) {
  const input = error && (form.elements[field] ?? form.elements.hand);
  const old = form.querySelector(".error");
  if (old && input?.ariaInvalid && old.textContent === sentence(error)) return;
  old?.remove();
  for (const it of inputs) it.removeAttribute("aria-invalid");
  if (!error) return;
  const note = make("p", "error", sentence(error));
  note.setAttribute("role", "alert");
  input.setAttribute("aria-invalid", "true");
  for (const fold of form.querySelectorAll("details")) fold.open ||= fold.contains(input);
  input.closest(".field, .settings").append(note);
}

// The picker stays at the top of the window, where the browser may have scrolled a control.
function uncover(control) {
  const covered = $("palette").getBoundingClientRect().bottom - control.getBoundingClientRect().top;
  if (covered > 0) scrollBy(0, -covered - 8);
}

function aimAt(row) {
  const into = row?.dataset.field;
  if (!into || into === targetOf(state())) return;
  change({ into: into === "hand" ? "" : into, way: "", run: "" }, { replace: true });
}

// A run of keystrokes in one field is one step of the history, and a paste is one of its own.
let typingIn = null;
form.addEventListener("input", ({ target, inputType, data }) => {
  const isKeystroke =
    target.matches("input") && !/Paste|Drop/.test(inputType) && !(data?.length > 1);
  edit({ [target.name]: target.value }, isKeystroke && typingIn === target);
  aimAt(target.closest(".field"));
  typingIn = isKeystroke ? target : null;
});
// A field that Tab only passes through must not become the one that tiles go to.
let tabbing = false;
for (const type of ["keydown", "keyup", "pointerdown"]) {
  addEventListener(type, (event) => {
    tabbing = type === "keydown" && event.key === "Tab";
  });
}
form.addEventListener("focusin", ({ target }) => {
  typingIn = null;
  if (target.matches(".field input") && !tabbing) aimAt(target.closest(".field"));
  if (tabbing && $("table").contains(target)) requestAnimationFrame(() => uncover(target));
});
form.addEventListener("click", ({ target }) => {
  if (target.matches(".target")) aimAt(target.closest(".field"));
  if (target.dataset.way) change({ way: target.dataset.way, run: "" }, { replace: true });
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  typingIn = null;
  change({ draft: "" }, { replace: true });
});
$("clear").addEventListener("click", () => go({}));
$("table").open = matchMedia("(min-width: 900px)").matches;
