// Problems with one move to make: push or fold, or a `set` of the player's own mistakes. The state
// has the `problem`, its `answer` once given, and how many were `right` of those `done` before.
import { ask, cancelAllBut } from "./api.js";
import { drawScene } from "./board.js";
import { actionLabel, pictured, tile } from "./dom.js";
import { recall } from "./files.js";
import { $, button, keepingFocus, notice, say, showFailure } from "./page.js";
import { discardButton } from "./picker.js";
import { randomSeed } from "./practice.js";
import { change, thisDrawing } from "./state.js";
import { drawJudgement, markedTiles } from "./viewer.js";

const SETTLING = 450; // ms
const card = $("problem");

async function pose({ mode, set, problem = "0", answer = "" }) {
  if (mode === "defence") return ask("push-or-fold", { problem, answer }, { channel: "problem" });
  const isWanted = thisDrawing();
  const upload = set && (await recall(set));
  if (!isWanted()) return null; // to ask now would cancel a later drawing's question
  return upload && ask("mistake", upload, { choice: { problem, answer }, channel: "problem" });
}

// The card changes under the pointer, so a click that follows another at once is not a second move.
// Nor is one on a problem that is about to be replaced.
let lastMove = Number.NEGATIVE_INFINITY;
function move(fields) {
  const now = performance.now();
  if (card.classList.contains("stale") || now - lastMove < SETTLING) return;
  lastMove = now;
  change(fields);
  $("next-problem").focus({ preventScroll: true });
}
const answerWith = (answer) => move({ answer });

// Plain discards are made by clicking the hand, and every other move has a button.
function drawMoves({ scene, moves, verdict }) {
  const asButton = (name) => {
    const key = `discard ${name}`;
    return moves.some((it) => it.key === key)
      ? discardButton(name, () => answerWith(key))
      : tile(name);
  };
  const dress = verdict ? markedTiles(verdict.rows, scene.seats[0].drawn) : asButton;
  drawScene(card.querySelector(".scene"), scene, { dress });
  const others = verdict ? [] : moves.filter((it) => it.type);
  const label = (it) => actionLabel(it.meld.length ? { ...it, discard: null } : it);
  $("moves").replaceChildren(
    ...others.map((it) => button("", () => answerWith(it.key), label(it))),
  );
}

function drawScore(fields, { verdict, last }) {
  const done = (Number(fields.done) || 0) + Boolean(verdict);
  const right = (Number(fields.right) || 0) + Boolean(verdict && verdict.grade !== "mistake");
  $("score").textContent = done ? say("score", { right, done }) : "";
  const next = last ? "done" : String(Number(fields.problem ?? 0) + 1);
  $("next-problem").onclick = () =>
    move({ problem: next, answer: "", right: String(right), done: String(done) });
}

// Only the player's own mistakes come in sets, which end.
function drawSets({ mode, problem, right = "0", done = "0" }, hasSet) {
  const ended = hasSet && problem === "done";
  $("problem-sets").hidden = mode !== "mistakes";
  $("no-problems").hidden = hasSet;
  $("set-done").hidden = $("once-more").hidden = !ended;
  $("set-done").textContent = say("setDone", { right, done });
  if (ended) $("set-done").focus();
}

export async function showProblem(fields) {
  if (fields.mode === "defence" && !fields.problem)
    return change({ problem: randomSeed() }, { replace: true });
  const isWanted = thisDrawing();
  cancelAllBut("problem", "opening");
  card.classList.add("stale");
  const posed = fields.problem === "done" ? {} : await pose(fields);
  if (!isWanted()) return;
  // An answer that is not a move of this problem must not stay in the address.
  if (posed?.code === "no_such_answer") return change({ answer: "" }, { replace: true });
  card.hidden = !posed?.scene;
  drawSets(fields, Boolean(posed));
  if (!posed) return notice(fields.set && say("forgotten"));
  if (!posed.scene) return showFailure(posed);
  card.classList.remove("stale");
  $("question").replaceChildren(...pictured(posed.question));
  keepingFocus(card, () => drawMoves(posed));
  drawScore(fields, posed);
  card.querySelector(".judgement").hidden = !posed.verdict;
  if (posed.verdict) drawJudgement(card.querySelector(".judgement"), posed.verdict);
}

$("once-more").addEventListener("click", () => change({ problem: "", right: "", done: "" }));
