// Starts Pyodide, with tingpai installed.
import { loadPyodide } from "./pyodide.mjs";

const INSTALL = `
import io, site, zipfile
from pathlib import Path

packages = Path(site.getsitepackages()[0])
zipfile.ZipFile(io.BytesIO(archive.to_bytes())).extractall(packages)
del archive
import planes

planes.restore(packages / "tingpai/_kernel/shapes.bin")
from tingpai._ways_out.html.pages import use_compiled_templates

use_compiled_templates(packages / "templates")
`;
const beside = (name) => new URL(name, import.meta.url).href;

// Pyodide fetches its runtime by a fixed name, and the site holds that file compressed.
const plainFetch = fetch;
self.fetch = async (address, ...options) => {
  if (!String(address).endsWith(".wasm")) return plainFetch(address, ...options);
  const { body } = await plainFetch(`${address}.packed`);
  return new Response(body.pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": "application/wasm" },
  });
};

export async function startPython() {
  const archive = fetch(beside("packages.zip")).then((it) => it.arrayBuffer());
  const python = await loadPyodide({ stdLibURL: beside("python.zip") });
  python.globals.set("archive", new Uint8Array(await archive));
  python.runPython(INSTALL);
  return python;
}
