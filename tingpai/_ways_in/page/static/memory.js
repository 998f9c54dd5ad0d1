// What this tab remembers through a reload. Answers are large, and make room when it is full.
const ANSWER = "answer ";
const answers = new Map(); // all of them, for as long as the page is open

export const recalled = (key) => sessionStorage.getItem(key);

export function remember(key, value) {
  const spare = Object.keys(sessionStorage).filter((it) => it.startsWith(ANSWER));
  for (;;) {
    try {
      return sessionStorage.setItem(key, value);
    } catch {
      if (!spare.length) return;
      sessionStorage.removeItem(spare.pop());
    }
  }
}

export const recalledAnswer = (key) => answers.get(key) ?? JSON.parse(recalled(ANSWER + key));

export function rememberAnswer(key, answer) {
  answers.set(key, answer);
  remember(ANSWER + key, JSON.stringify(answer));
}
