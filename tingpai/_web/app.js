// The page's behaviour. The address is the state: every change goes through `go`, then `show`.
import { available, buildPicker, meldFrom, sorted, spell, spellMeld, tileButton } from "./tiles.js";

const $ = (id) => document.getElementById(id);
const form = $("position");
const inputs = [...form.elements].filter((input) => input.name && input.name !== "target");
const LARGEST_UPLOAD = 8 * 1024 * 1024;
let placed = { hand: [], melds: [], dora_indicators: [], river: [], visible: [] };
let analyzed = {}; // the fields behind the results on show

// Asking the server. A new question on a channel cancels the one before, whose answer is dropped.

const channels = {};

function cancel(...names) {
  for (const name of names) channels[name]?.abort();
}

async function ask(channel, route, body, onProgress) {
  cancel(channel);
  const { signal } = (channels[channel] = new AbortController());
  let answer = { error: "The answer was cut short.", field: "" };
  try {
    const sent = body instanceof Blob ? body : JSON.stringify(body);
    const response = await fetch(`api/${route}`, { method: "POST", body: sent, signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      text += part.value;
      for (let line; (line = text.match(/^\{"progress".*\n/)); text = text.slice(line[0].length)) {
        onProgress?.(...JSON.parse(line[0]).progress);
      }
    }
    if (text) answer = JSON.parse(text);
  } catch {
    answer = { error: "The server does not answer. Is `tingpai serve` still running?", field: "" };
  }
  return signal.aborted ? null : answer;
}

function clearErrors() {
  for (const note of document.querySelectorAll(".error")) note.remove();
  for (const input of document.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
}

function showError(message, input) {
  const note = Object.assign(document.createElement("p"), { className: "error", role: "alert" });
  note.textContent = message[0].toUpperCase() + message.slice(1);
  input.setAttribute("aria-invalid", "true");
  input.closest("details")?.setAttribute("open", "");
  (input.closest(".field, .settings") ?? input.parentElement).append(note);
}

// The HTML comes from the server, which escapes all text.
function fill(id, html) {
  $(id).innerHTML = html ?? "";
  $(id).hidden = !html;
}

// The address

const query = () => Object.fromEntries(new URLSearchParams(location.search));

function go(fields, replace = false) {
  const search = String(new URLSearchParams(fields));
  const same = search === String(new URLSearchParams(location.search));
  history[replace || same ? "replaceState" : "pushState"](null, "", search ? `?${search}` : ".");
  show();
}

function show() {
  const fields = query();
  const view = ["review", "practice"].includes(fields.view) ? fields.view : "analyze";
  for (const element of document.querySelectorAll(".view")) element.hidden = element.id !== view;
  for (const tab of document.querySelectorAll("nav button")) tab.ariaCurrent = tab.dataset.view === view;
  cancel("main", "detail");
  clearErrors();
  $("working").textContent = "";
  if (view === "practice") showPractice(fields);
  if (view !== "analyze") return;
  for (const input of inputs) {
    const value = fields[input.name] ?? "";
    if (input.value !== value) input.value = value;
    if (input.selectedIndex < 0) input.value = ""; // a default, spelled out
  }
  showAnalysis();
}

// Entering a position

const formFields = () => Object.fromEntries(inputs.map((it) => [it.name, it.value]).filter(([, v]) => v));
const handSize = () => placed.hand.length + 3 * placed.melds.length;

function tilesFor(name) {
  const target = form.elements.target.value;
  const wanted = target === "melds" ? meldFrom(name, $("meld-type").value) : [name];
  const room = { hand: 14 - handSize(), melds: 4 - placed.melds.length, dora_indicators: 5 - placed.dora_indicators.length };
  const used = [placed.hand, placed.dora_indicators, placed.river, placed.visible, ...placed.melds.map((it) => it.tiles)];
  const rules = { players: Number(form.elements.players.value || 4), redFives: !form.elements.red_fives.value };
  // A called river tile is counted with its meld.
  const counted = used.flat().filter((tile) => !tile.endsWith("-"));
  return wanted && !(room[target] <= 0) && available(wanted, counted, rules) ? wanted : null;
}

function pick(name) {
  const [target, tiles] = [form.elements.target.value, tilesFor(name)];
  if (!tiles) return;
  placed[target].push(target === "melds" ? { tiles, concealed: $("meld-type").value === "concealed" } : name);
  commit(target);
}

function commit(field) {
  const unfinished = $("results").hidden;
  for (const name of ["hand", "melds"].includes(field) ? ["hand", "melds"] : [field]) {
    const items = name === "hand" || name === "visible" ? sorted(placed[name]) : placed[name];
    form.elements[name].value = name === "melds" ? items.map(spellMeld).join("") : spell(items);
  }
  drawPlaced();
  go(formFields(), unfinished);
}

function drawPlaced() {
  placed.hand = sorted(placed.hand);
  for (const [field, items] of Object.entries(placed)) {
    const rack = form.querySelector(`[data-field="${field}"] .rack`);
    const focused = [...rack.children].indexOf(document.activeElement);
    const buttons = items.map((item, index) =>
      tileButton(item.tiles ?? [item], `Remove ${item.tiles ? spellMeld(item) : item}`, () => {
        items.splice(index, 1);
        commit(field);
      }),
    );
    rack.replaceChildren(...buttons);
    if (focused >= 0) (buttons[Math.min(focused, buttons.length - 1)] ?? form.elements[field]).focus();
  }
  for (const button of picker) button.ariaDisabled = !tilesFor(button.value);
}

// Results

async function showAnalysis() {
  const fields = (analyzed = formFields());
  const counts = await ask("main", "counts", fields);
  if (!counts) return;
  placed = counts.tiles ?? placed;
  drawPlaced();
  // A hand that is still being clicked together is not an error, nor worth a search.
  const building = counts.tiles && handSize() < 13 && (!fields.hand || form.dataset.typed !== "yes");
  const ready = !building && !counts.error;
  fill("results", ready ? counts.html : "");
  fill("detail", "");
  $("welcome").hidden = ready;
  if (counts.error && !building) showError(counts.error, form.elements[counts.field] ?? form.elements.hand);
  if (!ready) return;
  $("results").querySelector(".model").textContent = "Counts only, while the odds are searched…";
  $("working").textContent = "Searching…";
  const odds = await ask("main", "odds", fields);
  if (!odds) return;
  $("working").textContent = "";
  if (odds.error) return showError(odds.error, form.elements[odds.field] ?? form.elements.strategy);
  fill("results", odds.html);
  if (odds.searched) showRoutes($("results").querySelector("tr[data-discard]"), false);
}

async function showDetail(route, fields, reveal) {
  $("working").textContent = "Searching…";
  const answer = await ask("detail", route, { ...analyzed, ...fields });
  if (!answer) return;
  $("working").textContent = "";
  fill("detail", answer.html ?? "<p></p>");
  if (answer.error) $("detail").firstChild.textContent = answer.error;
  if (reveal) $("detail").scrollIntoView({ behavior: "smooth", block: "nearest" });
}

function showRoutes(row, reveal) {
  for (const other of row.parentElement.children) other.classList.toggle("chosen", other === row);
  showDetail("routes", { discard: row.dataset.discard }, reveal);
}

$("results").addEventListener("click", ({ target }) => {
  const row = target.closest("tr[data-discard]");
  if (!row) return;
  if (target.type !== "checkbox") return showRoutes(row, true);
  const others = [...$("results").querySelectorAll(":checked")].filter((box) => box !== target);
  for (const box of others.slice(1)) box.checked = false;
  if (!target.checked || !others.length) return;
  showDetail("compare", { first: others[0].closest("tr").dataset.discard, second: row.dataset.discard }, true);
});

// Reviewing a game

async function review(file, choice = {}) {
  clearErrors();
  cancel("review");
  fill("report", "");
  if (!("seat" in choice)) $("seats").replaceChildren();
  if (!Object.keys(choice).length) $("games").replaceChildren();
  $("progress").hidden = file.size > LARGEST_UPLOAD;
  if (file.size > LARGEST_UPLOAD) return showError("the file is larger than 8 MB", $("log"));
  $("progress").removeAttribute("value");
  const answer = await ask("review", `review?${new URLSearchParams(choice)}`, file, (done, total) => {
    if (total) $("progress").value = done / total;
  });
  if (!answer) return;
  $("progress").hidden = true;
  if (answer.error) return showError(answer.error, $("log"));
  fill("report", answer.html);
  if (answer.games) offer("games", "Which game? ", answer.games, (game) => review(file, { game }));
  if (!answer.seats) return;
  const seats = answer.seats.map(([index, name]) => [index, `Seat ${index}${name ? `: ${name}` : ""}`]);
  offer("seats", "Whose discards? ", seats, (seat) => review(file, { ...choice, seat }));
}

function offer(id, question, choices, onChoose) {
  const buttons = choices.map(([value, label]) => {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: label });
    button.addEventListener("click", () => {
      for (const other of buttons) other.ariaCurrent = other === button;
      onChoose(value);
    });
    return button;
  });
  $(id).replaceChildren(question, ...buttons);
}

$("log").addEventListener("change", ({ target }) => target.files[0] && review(target.files[0]));
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  go({ view: "review" });
  review(event.dataTransfer.files[0]);
});

// Practice

const newDeal = (replace) => go({ view: "practice", seed: Math.floor(Math.random() * 1e9) }, replace);

async function showPractice({ seed, cuts = "" }) {
  if (!seed) return newDeal(true);
  const focused = [...$("dealt").children].indexOf(document.activeElement);
  for (const button of $("dealt").children) button.disabled = true;
  const answer = await ask("main", "practice", { seed, cuts });
  if (!answer) return;
  if (answer.error) return showError(answer.error, $("deal"));
  $("turn").textContent = answer.status;
  const buttons = answer.hand.map((name) =>
    tileButton([name], `Discard ${name}`, () => answer.finished || go({ view: "practice", seed, cuts: cuts + name })),
  );
  $("dealt").replaceChildren(...buttons);
  buttons[focused]?.focus();
  fill("practice-table", answer.table);
  fill("feedback", answer.html);
}

// Wiring

const picker = buildPicker($("picker"), (name) => {
  form.dataset.typed = "no";
  pick(name);
});

function submit() {
  form.dataset.typed = "yes";
  go(formFields());
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
form.addEventListener("change", ({ target }) => (inputs.includes(target) ? submit() : drawPlaced()));
form.addEventListener("paste", () => setTimeout(submit));
form.addEventListener("click", ({ target }) => target.closest(".rack") && (form.dataset.typed = "no"), true);
$("clear").addEventListener("click", () => go({}));
$("deal").addEventListener("click", () => newDeal(false));
document.querySelector("nav").addEventListener("click", ({ target }) => {
  const { view } = target.dataset;
  if (view) go(view === "analyze" ? analyzed : { view });
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a.step");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  form.dataset.typed = "yes";
  go(link.search);
  scrollTo(0, 0);
});
addEventListener("popstate", show);
form.dataset.typed = "yes";
show();
