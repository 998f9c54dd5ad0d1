// Answers the page. It says `ready`, and then for each question any `progress` and the `answer`. If
// it cannot go on, it says `failed`.
import { startPython } from "./python.js";

const ANSWER = `
from tingpai._ways_in.page.in_browser import answer

lambda route, body, *rest: answer(route, body.to_bytes(), *rest)
`;

// No message arrives while Python runs, and shared memory needs headers that a plain host does not
// send. So a question has a ticket: the address of an empty blob, which the page revokes.
function isValid(ticket) {
  const request = new XMLHttpRequest();
  request.open("GET", ticket, false);
  try {
    request.send();
    return true;
  } catch {
    return false;
  }
}

async function serve(answer, { route, query, body, ticket }) {
  const goesOn = (progress) => {
    postMessage({ progress: JSON.parse(progress) });
    return isValid(ticket);
  };
  const bytes = new Uint8Array(await new Blob([body]).arrayBuffer());
  const texts = Object.fromEntries(new URLSearchParams(query));
  postMessage({ answer: JSON.parse(answer(route, bytes, JSON.stringify(texts), goesOn)) });
}

addEventListener("unhandledrejection", () => postMessage({ failed: true }));
// Pyodide only warns when it cannot load its runtime, and then never ends.
const warn = console.warn;
console.warn = (...words) => {
  warn(...words);
  if (String(words[0]).startsWith("wasm instantiation failed")) postMessage({ failed: true });
};
startPython().then((python) => {
  const answer = python.runPython(ANSWER);
  addEventListener("message", ({ data }) => serve(answer, data));
  postMessage({ ready: true });
});
