// Asking the server. Each channel holds one question: the same again gets the same answer, and
// another cancels it.
import { $, clickLanded, say } from "./page.js";

const channels = new Map();

function showWorking() {
  const busy = [...channels.values()].some((it) => it.slow && !it.done);
  $("working").textContent = busy ? say("searching") : "";
}

export function cancel(channel) {
  channels.get(channel)?.stop.abort();
  channels.delete(channel);
  showWorking();
}

// Two kinds of work outlast a drawing. A rollout stops itself once it is out of sight, and a review
// goes on, to be there on the user's return.
export function cancelAllBut(...kept) {
  for (const [name, question] of channels) {
    if (![...kept, "rollout", "review"].includes(name) && !question.done) cancel(name);
  }
}

// The answer is the last of some JSON lines; those before it tell of progress.
async function readAnswer(response, onProgress) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += part.value;
    while (text.startsWith('{"progress"') && text.includes("\n")) {
      const end = text.indexOf("\n");
      onProgress(...JSON.parse(text.slice(0, end)).progress);
      text = text.slice(end + 1);
    }
  }
  // A `passing` failure may not happen again.
  return { ...JSON.parse(text), passing: response.status === 429 };
}

async function send(address, body, question) {
  const onProgress = (...progress) => {
    question.slow = true;
    showWorking();
    question.onProgress?.(...progress);
  };
  try {
    return await readAnswer(
      await fetch(address, { method: "POST", body, signal: question.stop.signal }),
      onProgress,
    );
  } catch {
    return { error: say("noServer"), field: "", passing: true };
  }
}

function begin(channel, key, address, body) {
  channels.get(channel)?.stop.abort();
  const question = { key, stop: new AbortController() };
  question.answer = send(address, body, question).then((answer) => {
    Object.assign(question, { done: true, key: answer.passing ? null : key });
    showWorking();
    return answer;
  });
  channels.set(channel, question);
  return question;
}

// `body` is a form, or an upload of files.js, whose `choice` goes in the address.
export async function ask(route, body, { choice = {}, channel = route, onProgress } = {}) {
  const address = `api/${route}?${new URLSearchParams({ ...choice, lang: document.documentElement.lang })}`;
  const sent = body.blob ?? JSON.stringify(body);
  const key = address + (body.blob ? body.id : sent);
  const known = channels.get(channel);
  const question = known?.key === key ? known : begin(channel, key, address, sent);
  question.onProgress = onProgress;
  const answer = await question.answer;
  await clickLanded();
  return answer;
}
