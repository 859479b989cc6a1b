// Runs Python and the engine, away from the page, and answers its questions in turn.

import { isEmpty, Storage } from "./storage.js";

const FOLDER = "/player";
const BOOKS = "/app/calabresella/books/";

const plainFetch = fetch.bind(self);

/** The page finds out why. */
const fail = () => postMessage({ failed: true });

/** Pyodide tells neither how far its downloads are nor that one has failed, so `fetch` does. */
function watchDownloads(total) {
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
    const response = plainFetch(...request);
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

/** Returns a book's bytes. It is kept in the service worker's cache, even before that worker has started. */
async function download(name, integrity) {
  const [url, site] = [`books/${name}.xz`, ".."].map((path) => new URL(path, import.meta.url));
  const version = import.meta.url.split("/").at(-2);
  const response = await plainFetch(url, { integrity, cache: "no-cache" });
  const keep = (cache) => cache.put(url, response.clone());
  await self.caches?.open(`calabresella ${site} ${version}`).then(keep).catch(() => {});
  return new Uint8Array(await response.arrayBuffer());
}

async function start({ bytes, books, stores }) {
  if (stores) postMessage({ isNew: await isEmpty() });
  watchDownloads(bytes);
  watchCompiling();
  const archive = fetch(new URL("python.tar.xz", import.meta.url)).then((got) => got.arrayBuffer());
  const { startPython } = await import("./python.js");
  const pyodide = await startPython(archive);
  const service = pyodide.pyimport("calabresella.web.worker");
  service.stop_at_missing_books(BOOKS);
  const python = service.Worker(FOLDER);
  const storage = stores && new Storage(pyodide.FS, FOLDER, (files) => postMessage({ files }));
  // A turn with no work tells the page what is stored, even if it never asks a question.
  if (storage) await storage.during(() => {});
  postMessage({ ready: true });
  async function addBook(name) {
    const bytes = pyodide.pyimport("lzma").decompress(pyodide.toPy(await download(name, books[name])));
    pyodide.FS.writeFile(BOOKS + name, bytes.toJs());
    bytes.destroy();
  }
  return { python, addBook, during: (work) => (storage ? storage.during(work) : work()) };
}

let engine, latest;
const withdrawn = new Set();

async function answer({ id, route, body, settings }) {
  const { python, addBook, during } = await engine;
  // Lets the messages that came during the last answer arrive: one may withdraw this question.
  await new Promise((go) => setTimeout(go));
  if (withdrawn.delete(id)) return;
  const tell = (progress) => postMessage({ id, progress });
  for (;;) {
    const reply = await during(() => python.answer(route, body, settings, tell));
    if (!reply.startsWith('{"needs_book"')) return postMessage({ id, reply });
    try {
      await addBook(JSON.parse(reply).needs_book);
    } catch {
      return postMessage({ id, lacksBook: true });
    }
  }
}

self.onmessage = ({ data }) => {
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
