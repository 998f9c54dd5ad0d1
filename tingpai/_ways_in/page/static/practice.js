// Practising efficiency. The state is the `seed` of a wall, and the `cuts` made so far.
import { ask, cancelAllBut } from "./api.js";
import { pictured, tile } from "./dom.js";
import { $, fill, keepingFocus, showFailure } from "./page.js";
import { discardButton } from "./picker.js";
import { go, thisDrawing } from "./state.js";

export const randomSeed = () => String(Math.floor(Math.random() * 1e9));
const deal = (replace) => go({ view: "practice", seed: randomSeed() }, { replace });

function drawHand({ hand, finished, status, table }, seed, cuts) {
  $("turn").textContent = status;
  // A tile belongs to the hand that it was drawn in.
  const cut = (name) => go({ view: "practice", seed, cuts: cuts + name });
  const buttons = hand.map((name) =>
    finished ? tile(name) : discardButton(name, () => cut(name)),
  );
  keepingFocus($("dealt"), () => $("dealt").replaceChildren(...buttons));
  fill("practice-table", table);
}

export async function showEfficiency({ seed, cuts = "" }) {
  if (!seed) return deal(true);
  const isWanted = thisDrawing();
  cancelAllBut("hand", "practice");
  $("feedback").classList.add("stale");
  $("summary").textContent = "";
  const dealt = await ask("practice", { seed, cuts, part: "hand" }, { channel: "hand" });
  if (!isWanted()) return;
  if (dealt.error) return showFailure(dealt);
  drawHand(dealt, seed, cuts);
  const graded = await ask("practice", { seed, cuts });
  if (!isWanted()) return;
  if (graded.error) return showFailure(graded);
  fill("feedback", graded.html);
  $("summary").replaceChildren(...pictured(graded.summary ?? ""));
}

$("deal").addEventListener("click", () => deal(false));
