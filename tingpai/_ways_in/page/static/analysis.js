// The Analyze view's answers. In the state, `cut` is the discard whose routes are shown, `tick`
// those to compare, and `from` the position that a walk through the routes began at.
import { ask, cancelAllBut } from "./api.js";
import { make, pictured } from "./dom.js";
import { drawForm, drawPlaced, positionOf, showFieldError } from "./entry.js";
import { $, clickLanded, fill, say, sentence, showFailure } from "./page.js";
import { handSize } from "./placing.js";
import { change, fieldsOf, go, state, thisDrawing } from "./state.js";

const UNFINISHED = ["empty_hand", "hand_size", "meld_count"]; // no fault in a hand being entered
const TYPING_PAUSE = 400; // ms, before half of a word is called a typo
const ADVICE_WAIT = 250; // ms; advice comes above the counts, and would move them under the pointer
const INVITATION = $("entered").textContent;

const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
const rows = () => [...$("results").querySelectorAll("tr[data-discard]")];
const ticksOf = (fields) => fields.tick?.split(",") ?? [];
const asNote = (text, style) => make("p", style, sentence(text)).outerHTML;

let shown = null; // the position whose results are on the page
let wanted = null; // the panel that the last click or key asked to see
let answersInView = true;

function reveal(id) {
  if (wanted !== id) return;
  wanted = null;
  $(id).scrollIntoView({ block: id === "detail" ? "nearest" : "start" });
}

// Where the answers are out of view, a bar at the foot has the verdict and leads to them.
let peeked = "";
function drawPeek(verdict = peeked) {
  if (verdict !== peeked) $("peek").replaceChildren(...pictured(verdict));
  peeked = verdict;
  $("peek").hidden = !verdict || answersInView;
}

function clearAnswers(invitation) {
  cancelAllBut("counts");
  for (const id of ["advice", "results", "detail"]) fill(id);
  shown = null;
  $("welcome").hidden = !invitation;
  $("entered").textContent = invitation;
  drawPeek("");
}

// What is on show belongs to another position.
function markStale() {
  for (const id of ["advice", "results", "detail"]) $(id).classList.add("stale");
  shown = null;
  drawPeek("");
}

function markChoices(fields) {
  const chosen = rows().find((row) => row.dataset.discard === fields.cut) ?? rows()[0];
  for (const row of rows()) {
    row.classList.toggle("chosen", row === chosen);
    const box = row.querySelector("input");
    if (box) box.checked = ticksOf(fields).includes(row.dataset.discard);
  }
  return chosen?.dataset.discard;
}

async function showAdvice(position, isWanted) {
  const answer = await ask("advice", position);
  if (!isWanted()) return;
  // A short hand or a stated wall has no advice, which is no error.
  fill("advice", answer.html ?? asNote(answer.error, "note"));
  drawPeek(answer.verdict ?? "");
}

async function showDetail(position, fields, isWanted) {
  const [discard, [first, second]] = [markChoices(fields), ticksOf(fields)];
  const [route, choice] = second ? ["compare", { first, second }] : ["routes", { discard }];
  $("detail").classList.add("stale");
  const answer = await ask(route, { ...position, ...choice }, { channel: "detail" });
  if (!isWanted()) return;
  fill("detail", answer.html ?? asNote(answer.error, "error"));
  reveal("detail");
}

async function showAnswers(fields, counts, isWanted) {
  const position = positionOf(fields);
  const [advice, searching] = [showAdvice(position, isWanted), ask("odds", position)];
  if (shown !== JSON.stringify(position)) {
    markStale();
    await Promise.race([advice, pause(ADVICE_WAIT)]);
    await clickLanded();
    if (!isWanted()) return;
    shown = JSON.stringify(position);
    $("welcome").hidden = true;
    fill("results", counts.html);
    fill("detail");
    reveal("answers");
  }
  markChoices(fields);
  const odds = await searching;
  if (!isWanted()) return;
  if (odds.error)
    return odds.passing
      ? showFailure(odds)
      : showFieldError({ ...odds, field: odds.field || "strategy" });
  fill("results", odds.html);
  if (odds.searched) await showDetail(position, fields, isWanted);
}

export async function showAnalysis(fields) {
  const isWanted = thisDrawing();
  cancelAllBut("counts", "advice", "odds", "detail");
  drawForm(fields);
  $("stepped").hidden = !fields.from;
  $("stepped").querySelector("a").href = `?${fields.from ?? ""}`;
  const counts = await ask("counts", positionOf(fields));
  if (!isWanted()) return;
  if (!counts.tiles) {
    markStale();
    return showFailure(counts);
  }
  drawPlaced(fields, counts);
  const count = handSize(counts.tiles);
  const entering = count < 13 && (fields.draft || !fields.hand);
  const fault = counts.error && !(entering && UNFINISHED.includes(counts.code));
  if (fault || entering) clearAnswers(fault ? "" : count ? say("entered", { count }) : INVITATION);
  if (!fault) showFieldError();
  if (fault && document.activeElement.matches("input") && fields.draft) await pause(TYPING_PAUSE);
  if (fault && isWanted()) showFieldError(counts);
  if (!fault && !entering) await showAnswers(fields, counts, isWanted);
}

$("results").addEventListener("click", ({ target, detail: clicks }) => {
  const discard = target.closest("tr[data-discard]")?.dataset.discard;
  if (discard === undefined) return;
  const others = ticksOf(state()).filter((it) => it !== discard);
  const ticks = target.checked ? [...others.slice(-1), discard] : others;
  // The keyboard's place must stay in sight.
  wanted = clicks && (target.type !== "checkbox" || ticks.length === 2) ? "detail" : null;
  change(target.type === "checkbox" ? { tick: ticks.join() } : { cut: discard, tick: "" });
});

// Follows a link to a position, from any view.
export function openPosition(link) {
  const isStep = $("detail").contains(link);
  const from = isStep ? (state().from ?? String(new URLSearchParams(positionOf(state())))) : "";
  wanted = "answers";
  go({ ...fieldsOf(link.search), from });
  $("answers").focus({ preventScroll: true });
}

$("peek").addEventListener("click", () => $("answers").scrollIntoView());
new IntersectionObserver(
  (entries) => {
    answersInView = entries.at(-1).isIntersecting;
    drawPeek();
  },
  { rootMargin: "0px 0px -110px" },
).observe($("answers"));
