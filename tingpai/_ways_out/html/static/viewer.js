// Step through one seat's review. It keeps no state: it asks to move, and is told what to show.
import { drawScene } from "./board.js";
import { actionLabel, make, pictured, tile } from "./dom.js";

const ROWS_SHOWN = 6; // of a ranking, beside the one that was played

export function drawJudgement(root, { grade, label, text, reasons, rows, address, rollout }) {
  root.dataset.grade = grade;
  root.querySelector(".label").textContent = label;
  root.querySelector(".why").replaceChildren(...pictured(text));
  root
    .querySelector(".reasons")
    .replaceChildren(...reasons.map((it) => make("li", "", ...pictured(it))));
  const box = root.querySelector(".rollout");
  if (box && box.dataset.address !== rollout) {
    Object.assign(box, { hidden: !rollout }).dataset.address = rollout ?? "";
    box.dispatchEvent(new Event("reset", { bubbles: true }));
  }
  const shown = rows.filter((row, place) => place < ROWS_SHOWN || row.played);
  root.querySelector("tbody").replaceChildren(
    ...shown.map((row, place) => {
      const cells = [actionLabel(row), ...row.cells].map((cell) => make("td", "", cell));
      return make("tr", `${place ? "" : "best"} ${row.played ? "played" : ""}`, ...cells);
    }),
  );
  // The worth is there only where places count.
  root.querySelectorAll("th").forEach((heading, place) => {
    heading.hidden = place > rows[0]?.cells.length;
  });
  for (const part of root.querySelectorAll("table, .key, .open")) part.hidden = !rows.length;
  root.querySelector(".open")?.setAttribute("href", address ?? "");
}

// Marks one copy each of the best discard and of the played one, the drawn tile if it is such.
export function markedTiles(rows, drawn) {
  const discardOf = (row) => (row?.meld.length ? null : row?.discard);
  const marks = { advised: discardOf(rows[0]), played: discardOf(rows.find((row) => row.played)) };
  return (name, isDrawn) => {
    const slot = make("span", "slot", tile(name));
    for (const mark of Object.keys(marks)) {
      if (marks[mark] !== name || (name === drawn && !isDrawn)) continue;
      slot.classList.add(mark);
      marks[mark] = null;
    }
    return slot;
  };
}

const isMistake = (step, least = 0) => step.grade === "mistake" && step.loss >= least;

// Where each button leads from a step; -1 where it leads nowhere.
function movesFrom(steps, at, least) {
  return {
    previous: at - 1,
    next: at + 1 < steps.length ? at + 1 : -1,
    "previous-mistake": steps.findLastIndex((step, place) => place < at && isMistake(step, least)),
    "next-mistake": steps.findIndex((step, place) => place > at && isMistake(step, least)),
  };
}

function placeOf(steps, at) {
  const place = Number.parseInt(at, 10);
  return place >= 0
    ? Math.min(place, steps.length - 1)
    : Math.max(
        0,
        steps.findIndex((step) => isMistake(step)),
      );
}

// `read` gives the state, with `at`, `hands` and `least`; `change` alters it. Returns the function that draws.
export function mountViewer(root, { steps, names }, read, change) {
  const viewer = root.querySelector(".viewer");
  const [rounds, hands, scene] = ["select", "input", ".scene"].map((it) =>
    viewer.querySelector(it),
  );

  const filter = root.querySelector("select.least");
  const least = () => Number(read().least) || 0;

  function move(name) {
    const to = movesFrom(steps, placeOf(steps, read().at), least())[name];
    if (to >= 0) change({ at: String(to) });
  }

  root.onclick = ({ target, clientX }) => {
    const { move: name, step } = target.closest("button")?.dataset ?? {};
    const board = target.closest(".board")?.getBoundingClientRect();
    if (name) move(name);
    if (board) move(clientX < board.left + board.width / 3 ? "previous" : "next");
    if (!step) return;
    change({ at: step });
    viewer.focus({ preventScroll: true });
    viewer.scrollIntoView({ block: "nearest" });
  };
  document.onkeydown = (event) => {
    const name = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
    const typing = event.target.matches("input:not([type=checkbox])");
    const otherwiseMeant = event.altKey || event.metaKey || event.ctrlKey || typing;
    if (!name || otherwiseMeant || !viewer.offsetParent) return;
    event.preventDefault();
    move(event.shiftKey ? `${name}-mistake` : name);
  };
  rounds.onchange = () =>
    change({ at: String(steps.findIndex((step) => step.round === Number(rounds.value))) });
  hands.onchange = () => change({ hands: hands.checked ? "1" : "" });
  if (filter) filter.onchange = () => change({ least: filter.value });

  return function draw() {
    const at = placeOf(steps, read().at);
    const step = steps[at];
    hands.checked = Boolean(read().hands);
    rounds.value = step.round;
    const dress = markedTiles(step.rows, step.scene.seats[0].drawn);
    drawScene(scene, step.scene, { names, showHidden: hands.checked, dress });
    viewer.querySelector("h2").replaceChildren(...pictured(step.heading));
    if (filter) filter.value = read().least ?? "";
    drawJudgement(viewer.querySelector(".judgement"), step);
    for (const [name, to] of Object.entries(movesFrom(steps, at, least()))) {
      viewer.querySelector(`[data-move="${name}"]`).setAttribute("aria-disabled", to < 0);
    }
    for (const button of root.querySelectorAll("[data-step]")) {
      button.setAttribute("aria-current", button.dataset.step === String(at));
      button.hidden = button.matches(".mistakes *") && steps[button.dataset.step].loss < least();
    }
  };
}
