// Runs Python and the engine, away from the page, and answers its questions in turn.

import { Storage } from "./storage.js";

const FOLDER = "/player";

/** The page finds out why. */
const fail = () => postMessage({ failed: true });

/** Pyodide tells neither how far its downloads are nor that one has failed, so `fetch` does. */
function watchDownloads(total) {
  const plain = fetch;
  let bytes = 0;
  async function count(response) {
    if (!response.ok) throw new Error(response.statusText);
    const body = response.clone().body.getReader();
    for (let part = await body.read(); !part.done; part = await body.read()) {
      bytes += part.value.length;
      postMessage({ loaded: Math.min(bytes / total, 1) });
    }
  }
  self.fetch = (...request) => {
    const response = plain(...request);
    response.then(count).catch(fail);
    return response;
  };
}

/** If its module does not compile as it streams in, Pyodide waits for ever. */
function watchCompiling() {
  const streaming = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const response = await source;
    // Streaming needs the right type, which not every host gives.
    const compiled =
      response.headers.get("Content-Type") === "application/wasm"
        ? streaming(response, imports)
        : response.arrayBuffer().then((bytes) => WebAssembly.instantiate(bytes, imports));
    compiled.catch(fail);
    return compiled;
  };
}

async function start({ bytes, shown, stores }) {
  watchDownloads(bytes);
  watchCompiling();
  const archive = fetch(new URL("python.tar.xz", import.meta.url)).then((got) => got.arrayBuffer());
  const { startPython } = await import("./python.js");
  const pyodide = await startPython(archive);
  const python = pyodide.pyimport("calabresella.web.worker").Worker(FOLDER, shown.rules, shown.pack, shown.lang);
  const storage = stores && new Storage(pyodide.FS, FOLDER, (files) => postMessage({ files }));
  // A turn with no work tells the page what is stored, even if it never asks a question.
  if (storage) await storage.during(() => {});
  postMessage({ ready: true });
  return { python, during: (work) => (storage ? storage.during(work) : work()) };
}

let engine, latest;
const withdrawn = new Set();

async function answer({ id, route, body }) {
  const { python, during } = await engine;
  // Lets the messages that came during the last answer arrive: one may withdraw this question.
  await new Promise((go) => setTimeout(go));
  if (withdrawn.delete(id)) return;
  const tell = (progress) => postMessage({ id, progress });
  postMessage({ id, reply: await during(() => python.answer(route, body, tell)) });
}

onmessage = ({ data }) => {
  if (data.start) {
    engine = start(data.start);
    latest = engine.catch((error) => {
      console.error(error);
      fail();
    });
  } else if (data.withdraw) {
    withdrawn.add(data.withdraw);
  } else {
    const crashed = (error) => postMessage({ id: data.id, crash: String(error) });
    latest = latest.then(() => answer(data)).catch(crashed);
  }
};
