// Sending a question to `tingpai serve`. The site has another file of this name, which sends to a
// worker.

// Keys of the page's words: for an answer that is slow, and for one that cannot come.
export const waitingWord = () => "searching";
export const FAILED_WORD = "noServer";

// The answer is the last of some JSON lines; those before it tell of progress.
export async function send({ route, query, body, signal, onProgress }) {
  const address = `api/${route}?${new URLSearchParams(query)}`;
  const response = await fetch(address, { method: "POST", body, signal });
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
  return { ...JSON.parse(text), passing: response.status === 429 };
}
