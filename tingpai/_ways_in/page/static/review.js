// The Review view. In the state, `log` names the files, and then either `game`, `seat`, `at` and
// `hands` a step of one review, or `player` a report.
import { ask, cancel, cancelAllBut } from "./api.js";
import { keep, pack, recall } from "./files.js";
import { recalledAnswer, rememberAnswer } from "./memory.js";
import { $, button, fill, keepingFocus, notice, say, showFailure } from "./page.js";
import { change, go, state, thisDrawing } from "./state.js";
import { mountViewer } from "./viewer.js";

const BUTTONS = 8; // the players with fewer games are in a list

let onShow = null; // the question whose answer is on the page, that answer, and how to draw a step

// A review takes seconds, so this tab remembers it through a reload.
async function remembered(route, log, choice = {}) {
  const key = JSON.stringify([route, log, choice, document.documentElement.lang]);
  const known = recalledAnswer(key);
  if (known) return known;
  const isWanted = thisDrawing();
  const upload = await recall(log);
  if (!isWanted()) return {}; // to ask now would cancel a later drawing's question
  if (!upload) return { error: say("forgotten") };
  const onProgress = (done, total) => total && $("progress").setAttribute("value", done / total);
  const answer = await ask(route, upload, {
    choice,
    onProgress,
    channel: route === "contents" ? route : "review",
  });
  if (!answer.error) rememberAnswer(key, answer);
  return answer;
}

function drawChoices(fields, { title, games, players }, game) {
  $("file-name").textContent = title;
  $("games").hidden = games.length < 2;
  const all = new Option(say("allGames", { count: games.length }), "");
  $("games").replaceChildren(all, ...games.map((it) => new Option(it.name, it.number)));
  $("games").value = game?.number ?? "";
  const [key, choices] = game ? ["seat", game.seats] : ["player", players];
  const others = choices.slice(BUTTONS).map(([value, label]) => new Option(label, value));
  $("players").hidden = !others.length;
  $("players").replaceChildren(new Option(say("otherPlayers"), ""), ...others);
  $("players").value = others.some((it) => it.value === fields.player) ? fields.player : "";
  const buttons = choices.slice(0, BUTTONS).map(([value, label]) => {
    const made = button("", () => change({ [key]: String(value), at: "" }), label);
    made.setAttribute("aria-current", String(value) === fields[key]);
    return made;
  });
  keepingFocus($("seats"), () =>
    $("seats").replaceChildren(fields[key] ? "" : say("whose"), ...buttons),
  );
}

function clearReview() {
  onShow = null;
  fill("report");
  $("practise").hidden = $("progress").hidden = true;
}

async function showAnswer(question, route, log, choice, isWanted) {
  $("progress").hidden = false;
  $("progress").removeAttribute("value");
  const answer = await remembered(route, log, choice);
  if (!isWanted()) return;
  $("progress").hidden = true;
  if (answer.error) return showFailure(answer);
  fill("report", answer.html);
  if (answer.skipped) notice(answer.skipped);
  const step = (fields) => change(fields, { replace: true });
  onShow = {
    question,
    answer,
    draw: answer.steps && mountViewer($("report"), answer.steps, state, step),
  };
  onShow.draw?.();
  $("practise").hidden = !answer.problems.problems.length;
}

export async function showReview(fields) {
  const question = JSON.stringify([
    fields.log,
    fields.game,
    fields.seat,
    fields.player,
    fields.payoff,
  ]);
  cancelAllBut("contents");
  if (onShow?.question === question) return onShow.draw?.();
  const isWanted = thisDrawing();
  clearReview();
  const contents = fields.log ? await remembered("contents", fields.log) : {};
  if (!isWanted()) return;
  $("invitation").hidden = Boolean(contents.games);
  $("review-payoff").hidden = !contents.games;
  if (!contents.games) {
    for (const id of ["file-name", "seats"]) $(id).replaceChildren();
    $("games").hidden = $("players").hidden = true;
    return showFailure(contents);
  }
  const game = contents.games.find(
    (it) => contents.games.length === 1 || String(it.number) === fields.game,
  );
  if (game?.seats.length === 1 && !fields.seat)
    return change({ seat: String(game.seats[0][0]) }, { replace: true });
  drawChoices(fields, contents, game);
  notice(contents.skipped);
  const payoff = fields.payoff ?? "";
  $("review-payoff").control.value = payoff;
  if (game && fields.seat)
    await showAnswer(
      question,
      "game",
      fields.log,
      { game: game.number, seat: fields.seat, payoff },
      isWanted,
    );
  if (!game && fields.player)
    await showAnswer(question, "report", fields.log, { player: fields.player, payoff }, isWanted);
}

// Whatever is on the page stays until the new files have been read.
export async function openFiles(files) {
  try {
    const upload = await pack(await files);
    const contents = await ask("contents", upload, { channel: "opening" });
    if (contents.error) return notice(contents.error);
    await keep(upload);
    const same = upload.id === state().log;
    const problems = { view: "practice", mode: "mistakes", set: upload.id };
    go("problems" in contents ? problems : same ? state() : { view: "review", log: upload.id });
  } catch (error) {
    notice(error.message);
  }
}

$("stop-review").addEventListener("click", () => cancel("review"));
$("games").addEventListener("change", ({ target }) =>
  change({ game: target.value, seat: "", at: "" }),
);
$("players").addEventListener("change", ({ target }) => change({ player: target.value }));
$("review-payoff").addEventListener("change", ({ target }) => change({ payoff: target.value }));
$("practise").addEventListener("click", () =>
  openFiles([new File([JSON.stringify(onShow.answer.problems)], "problems.json")]),
);
