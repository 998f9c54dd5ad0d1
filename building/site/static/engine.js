// One worker, and the questions that wait for it. It answers one at a time.

// A question interrupts one of a later rank, which then begins again.
const RANKS = { counts: 0, rollout: 2 };
const rankOf = ({ route }) => RANKS[route] ?? 1;
const PATIENCE = 3000; // ms, for cancelled work to stop by itself

// On a first visit the service worker fetches everything, so the engine waits and reads its copies.
// Without one, the site still works online.
async function keepForOffline() {
  const { installing, active } = await navigator.serviceWorker.register("offline.js");
  while (!active && installing && !["activated", "redundant"].includes(installing.state)) {
    await new Promise((changed) => installing.addEventListener("statechange", changed));
  }
}
const kept = keepForOffline().catch(() => {});

export class Engine {
  ready = false;
  retired = false; // it ends with its last question
  #worker = null;
  #waiting = [];
  #running = null;

  // Those that are still wanted.
  get questions() {
    return [this.#running, ...this.#waiting].filter((it) => it && !it.signal.aborted);
  }

  async start() {
    await kept;
    if (this.#worker) return;
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => this.#hear({ failed: true });
  }

  // The question's `progress` is kept up to date, and one of `resolve` and `reject` is called.
  ask(question) {
    question.signal.addEventListener("abort", () => this.#abandon(question));
    this.#waiting.push(question);
    if (this.#running && rankOf(question) < rankOf(this.#running)) this.#interrupt();
    this.start();
    this.#next();
  }

  #interrupt() {
    URL.revokeObjectURL(this.#running.ticket);
  }

  #abandon(question) {
    question.reject(question.signal.reason);
    if (this.#running !== question) return;
    this.#interrupt();
    // A file can keep a parser from looking at its ticket.
    setTimeout(() => {
      if (this.#running !== question) return;
      this.#end();
      if (!this.retired) this.start();
    }, PATIENCE);
  }

  #end() {
    this.#worker.terminate();
    this.#worker = this.#running = null;
    this.ready = false;
  }

  #next() {
    if (!this.ready || this.#running) return;
    [this.#running, ...this.#waiting] = this.questions.sort((a, b) => rankOf(a) - rankOf(b));
    if (!this.#running) return this.retired && this.#end();
    const { route, query, body } = this.#running;
    this.#running.ticket = URL.createObjectURL(new Blob());
    this.#worker.postMessage({ route, query, body, ticket: this.#running.ticket });
  }

  #hear({ ready, progress, answer, failed }) {
    const question = this.#running;
    if (progress) {
      question.progress = progress;
    } else if (failed) {
      for (const it of this.questions) it.reject(new Error("the engine failed"));
      this.#waiting = [];
      this.#end();
    } else if (ready) {
      this.ready = true;
    } else {
      this.#interrupt(); // the ticket is spent
      this.#running = null;
      if (answer) question.resolve(answer);
      else this.#waiting.unshift(question);
    }
    this.#next();
  }
}
