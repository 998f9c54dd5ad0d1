// Asking the engine. Each channel holds one question: the same again gets the same answer, and
// another cancels it.
import { $, clickLanded, say } from "./page.js";
import { FAILED_WORD, send, waitingWord } from "./sending.js";

const channels = new Map();

function showWorking() {
  const busy = [...channels.values()].some((it) => it.slow && !it.done);
  $("working").textContent = busy ? say(waitingWord()) : "";
}

export function cancel(channel) {
  channels.get(channel)?.stop.abort();
  channels.delete(channel);
  showWorking();
}

// Some work outlasts a drawing. A rollout stops itself once it is out of sight; a review goes on, to
// be there on the user's return; and files that are being opened must not be lost.
const LASTING = ["rollout", "review", "opening"];
export function cancelAllBut(...kept) {
  for (const [name, question] of channels) {
    if (![...kept, ...LASTING].includes(name) && !question.done) cancel(name);
  }
}

// A `passing` failure may not happen again.
async function answerTo(question, route, query, body) {
  const { signal } = question.stop;
  const onProgress = (...progress) => {
    question.slow = true;
    showWorking();
    question.onProgress?.(...progress);
  };
  try {
    return await send({ route, query, body, signal, onProgress });
  } catch {
    return { error: say(signal.aborted ? "stopped" : FAILED_WORD), field: "", passing: true };
  }
}

function begin(channel, key, ...sent) {
  channels.get(channel)?.stop.abort();
  const question = { key, stop: new AbortController() };
  question.answer = answerTo(question, ...sent).then((answer) => {
    Object.assign(question, { done: true, key: answer.passing ? null : key });
    showWorking();
    return answer;
  });
  channels.set(channel, question);
  return question;
}

// `body` is a form, or an upload of files.js, whose `choice` goes beside it.
export async function ask(route, body, { choice = {}, channel = route, onProgress } = {}) {
  const query = { ...choice, lang: document.documentElement.lang };
  const sent = body.blob ?? JSON.stringify(body);
  const key = JSON.stringify([route, query, body.blob ? body.id : sent]);
  const known = channels.get(channel);
  const question = known?.key === key ? known : begin(channel, key, route, query, sent);
  question.onProgress = onProgress;
  const answer = await question.answer;
  await clickLanded();
  return answer;
}
