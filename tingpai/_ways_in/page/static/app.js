// The page: which view the address asks for, and what belongs to no one view.
import { openPosition, showAnalysis } from "./analysis.js";
import { droppedFiles } from "./files.js";
import { recalled, remember } from "./memory.js";
import { $, notice } from "./page.js";
import { showEfficiency } from "./practice.js";
import { showProblem } from "./problems.js";
import { openFiles, showReview } from "./review.js";
import "./rollout.js";
import { fieldsOf, go, start, state } from "./state.js";

const viewOf = ({ view }) => (["review", "practice"].includes(view) ? view : "analyze");
const modeOf = ({ mode }) => (["defence", "mistakes"].includes(mode) ? mode : "efficiency");

function showPractice(fields) {
  const mode = modeOf(fields);
  remember(mode, location.search);
  for (const tab of $("modes").children)
    tab.setAttribute("aria-current", tab.dataset.mode === mode);
  $("efficiency").hidden = mode !== "efficiency";
  if (mode !== "efficiency") return showProblem(fields);
  $("problem").hidden = $("problem-sets").hidden = true;
  return showEfficiency(fields);
}

function drawPage(fields) {
  const view = viewOf(fields);
  remember(view, location.search);
  for (const it of document.querySelectorAll(".view")) it.hidden = it.id !== view;
  for (const tab of $("views").children)
    tab.setAttribute("aria-current", tab.dataset.view === view);
  notice();
  ({ analyze: showAnalysis, review: showReview, practice: showPractice })[view](fields);
}

// A tab returns to the address at which it was left.
function openTab({ target }) {
  const { view, mode } = target.dataset;
  const left = recalled(view ?? mode);
  if (left !== null) go(fieldsOf(left));
  else if (view || mode) go({ view: view ?? "practice", mode });
}

$("views").addEventListener("click", openTab);
$("modes").addEventListener("click", openTab);
const inLanguage = (lang) => `?${new URLSearchParams({ ...state(), lang })}`;
$("language").addEventListener("change", ({ target }) => {
  localStorage.setItem("language", target.value);
  location.assign(inLanguage(target.value));
});
// Back may bring the page up as it was left, with the switch already turned.
addEventListener("pageshow", () => {
  $("language").value = document.documentElement.lang;
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a.step, a.open");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  openPosition(link);
});
for (const chooser of document.querySelectorAll("input[type=file]")) {
  chooser.addEventListener("change", () => {
    if (chooser.files.length) openFiles([...chooser.files]);
    chooser.value = ""; // so that the same file can be chosen again
  });
}
addEventListener(
  "dragover",
  (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  openFiles(droppedFiles(event.dataTransfer));
});
const chosen = state().lang ? null : localStorage.getItem("language");
if (chosen && chosen !== document.documentElement.lang) location.replace(inLanguage(chosen));
else start(drawPage);
