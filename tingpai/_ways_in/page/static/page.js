// What every view needs of the document: its words, its panels, and its one place for notices.
import { make } from "./dom.js";
import { draw } from "./state.js";

export const $ = (id) => document.getElementById(id);

const WORDS = JSON.parse($("words").textContent);
export const say = (key, values = {}) =>
  WORDS[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function button(className, onClick, ...children) {
  const made = make("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

// An element that is replaced between a press and its release never gets the click. So whatever
// replaces elements waits here first.
let released = Promise.resolve();
addEventListener("pointerdown", ({ target }) => {
  if (target.closest("select")) return; // its list may swallow the release
  released = new Promise((resolve) => {
    const ends = new AbortController();
    const end = (delay) => () => setTimeout(() => resolve(ends.abort()), delay);
    addEventListener("click", end(0), { signal: ends.signal });
    // A drag, a menu or a scroll ends with no click, and a tap's click comes a little later.
    for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
      addEventListener(type, end(80), { signal: ends.signal });
    }
  });
});
export const clickLanded = () => released;

// Keeps the keyboard's place while `root` is redrawn: by id, or else by position among buttons.
export function keepingFocus(root, redraw) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const place = [...root.querySelectorAll("button")].indexOf(focused);
  redraw();
  if (!focused || focused.isConnected) return;
  const buttons = root.querySelectorAll("button");
  ((focused.id && $(focused.id)) || buttons[Math.min(place, buttons.length - 1)])?.focus({
    preventScroll: true,
  });
}

// The HTML comes from the server, which escapes all text. Returns whether it is new.
const filled = new Map();
export function fill(id, html = "") {
  const isNew = filled.get(id) !== html;
  filled.set(id, html);
  if (isNew) keepingFocus($(id), () => Object.assign($(id), { innerHTML: html }));
  $(id).hidden = !html;
  $(id).classList.remove("stale");
  return isNew;
}

export function notice(text = "", { retry = false } = {}) {
  $("notice").hidden = !text;
  const opensWithName = /^[^\s:]*[:./#]/.test(text); // a file's, which keeps its own case
  $("notice").replaceChildren(
    opensWithName ? text : sentence(text),
    ...(retry ? [" ", button("", draw, say("again"))] : []),
  );
}

export const showFailure = (answer) => notice(answer.error, { retry: answer.passing });
