// Problems with one move to make: push or fold, or a `set` of the player's own mistakes. The state
// has the `problem`, its `answer` once given, and how many were `right` of those `done` before.
import { ask, cancelAllBut } from "./api.js";
import { drawScene } from "./board.js";
import { actionLabel, pictured, tile, tileName } from "./dom.js";
import { recall } from "./files.js";
import { $, button, keepingFocus, notice, say, showFailure } from "./page.js";
import { tileButton } from "./picker.js";
import { randomSeed } from "./practice.js";
import { change, thisDrawing } from "./state.js";
import { drawJudgement, markedTiles } from "./viewer.js";

const card = $("problem");

async function pose({ mode, set, problem = "0", answer = "" }) {
  if (mode === "defence") return ask("push-or-fold", { problem, answer }, { channel: "problem" });
  const isWanted = thisDrawing();
  const upload = set && (await recall(set));
  if (!isWanted()) return null; // to ask now would cancel a later drawing's question
  return upload && ask("mistake", upload, { choice: { problem, answer }, channel: "problem" });
}

function answerWith(answer) {
  change({ answer });
  $("next-problem").focus({ preventScroll: true });
}

// Plain discards are made by clicking the hand, and every other move has a button.
function drawMoves({ scene, moves, verdict }) {
  const asButton = (name) => {
    const key = `discard ${name}`;
    const label = say("discard", { tile: tileName(name) });
    return moves.some((move) => move.key === key)
      ? tileButton([name], label, () => answerWith(key))
      : tile(name);
  };
  const dress = verdict ? markedTiles(verdict.rows, scene.seats[0].drawn) : asButton;
  drawScene(card.querySelector(".scene"), scene, { dress });
  const others = verdict ? [] : moves.filter((move) => move.type);
  const label = (move) => actionLabel(move.meld.length ? { ...move, discard: null } : move);
  $("moves").replaceChildren(
    ...others.map((move) => button("", () => answerWith(move.key), label(move))),
  );
}

function drawScore(fields, { verdict, last }) {
  const done = (Number(fields.done) || 0) + Boolean(verdict);
  const right = (Number(fields.right) || 0) + Boolean(verdict && verdict.grade !== "mistake");
  $("score").textContent = done ? say("score", { right, done }) : "";
  const next = last ? 0 : Number(fields.problem ?? 0) + 1;
  $("next-problem").onclick = () =>
    change({ problem: String(next), answer: "", right: String(right), done: String(done) });
}

export async function showProblem(fields) {
  if (fields.mode === "defence" && !fields.problem)
    return change({ problem: randomSeed() }, { replace: true });
  const isWanted = thisDrawing();
  cancelAllBut("problem", "opening");
  const posed = await pose(fields);
  if (!isWanted()) return;
  $("no-problems").hidden = Boolean(posed);
  card.hidden = !posed?.scene;
  if (!posed) return notice(fields.set && say("forgotten"));
  if (posed.error) return showFailure(posed);
  $("question").replaceChildren(...pictured(posed.question));
  keepingFocus(card, () => drawMoves(posed));
  drawScore(fields, posed);
  card.querySelector(".judgement").hidden = !posed.verdict;
  if (posed.verdict) drawJudgement(card.querySelector(".judgement"), posed.verdict);
}
