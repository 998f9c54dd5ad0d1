// The button that plays a position out. Its box has the position's `address`, and shows the figures
// as they come in. One rollout runs at a time.
import { ask, cancel } from "./api.js";
import { make } from "./dom.js";
import { say, sentence } from "./page.js";
import { fieldsOf } from "./state.js";

const FIRST_TRIALS = 2000;
const GROWTH = 4; // which halves the margins

let running = null; // its box

function drawBox(box) {
  const word = box === running ? "stop" : box.dataset.trials ? "moreTrials" : "playOut";
  box.querySelector("button").textContent = say(word);
  box.querySelector("progress").hidden = box !== running;
}

function stop() {
  const box = running;
  running = null;
  cancel("rollout");
  if (box) drawBox(box);
}

async function run(box) {
  stop();
  const [bar, results] = [box.querySelector("progress"), box.querySelector(".rolled")];
  const trials = GROWTH * box.dataset.trials || FIRST_TRIALS;
  const attempt = {};
  box.attempt = attempt;
  const isWanted = () => running === box && box.attempt === attempt;
  running = box;
  bar.removeAttribute("value");
  drawBox(box);
  const onProgress = (done, total, html) => {
    if (!box.offsetParent) return stop();
    if (!html || !isWanted()) return;
    bar.value = done / total;
    results.innerHTML = html; // from the server, which escapes all text
  };
  const form = { ...fieldsOf(box.dataset.address), trials: String(trials) };
  const answer = await ask("rollout", form, { onProgress });
  if (!isWanted()) return;
  if (answer.error) results.replaceChildren(make("p", "error", sentence(answer.error)));
  else [results.innerHTML, box.dataset.trials] = [answer.html, trials];
  stop();
}

document.addEventListener("click", ({ target }) => {
  const box = target.closest(".rollout button")?.closest(".rollout");
  if (box) (box === running ? stop : run)(box);
});

// The viewer keeps one box, and says when that has another position.
document.addEventListener("reset", ({ target: box }) => {
  if (!box.matches(".rollout")) return;
  if (box === running) stop();
  delete box.dataset.trials;
  box.querySelector(".rolled").replaceChildren();
  drawBox(box);
});
