// Sending a question to the engine in the browser. This replaces the file that sends to a server.
import { Engine } from "./engine.js";

const TICK = 150; // ms between reports of progress, as from the server
const REVIEWS = ["game", "report"];

let engine = new Engine();
engine.start();

export const waitingWord = () => (engine.ready ? "searching" : "loading");
export const FAILED_WORD = "noEngine";

export async function send({ onProgress, ...asked }) {
  // A review goes on while the user does something else, so it keeps its engine to itself.
  if (engine.questions.some((it) => REVIEWS.includes(it.route))) {
    engine.retired = true;
    engine = new Engine();
  }
  const question = { ...asked, progress: [] };
  const ticking = setInterval(() => onProgress(...question.progress), TICK);
  try {
    return await new Promise((resolve, reject) =>
      engine.ask(Object.assign(question, { resolve, reject })),
    );
  } finally {
    clearInterval(ticking);
  }
}
