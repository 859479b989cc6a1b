// Sends the pages' requests to the local server over HTTP. The static site has its own `send`.

import { msg } from "text";
import { pause } from "ui";

const MILLISECONDS_BETWEEN_TRIES = 600;
const TOKEN = "calabresella token";

// The server hands over its token as "#token=...". It is taken out of the address at once, so that
// a copied address does not carry it. localStorage shares it with the other tabs of this port only.
const handedOver = location.hash.match(/^#token=([\w-]+)$/)?.[1];
if (handedOver) history.replaceState(null, "", location.pathname + location.search);
let token = () => localStorage.getItem(TOKEN);
try {
  if (handedOver) localStorage.setItem(TOKEN, handedOver);
  token();
} catch {
  token = () => handedOver; // The browser forbids storage, so only this page has the token.
}

let lastInTurn = Promise.resolve();

/**
 * Returns a question's reply under these `settings`. Only a long search has `onProgress`, which gets its
 * reports. Any other question waits for the one before it. A refusal is thrown as an Error, whose name is
 * NoToken if the token is missing or out of date, and NoAnswer if the server cannot be reached.
 */
export function send(route, question, options) {
  // A closing page has no time to wait for its turn.
  if (options.onProgress || (options.keepalive && document.hidden)) return post(route, question, options);
  const reply = lastInTurn.then(() => post(route, question, options));
  lastInTurn = reply.catch(() => {});
  return reply;
}

async function post(route, question, { settings, signal, onProgress = () => {}, keepalive = false }) {
  const address = `/api/${route}?${new URLSearchParams(settings)}`;
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${token()}` },
    body: JSON.stringify(question),
    signal,
    keepalive,
  };
  for (;;) {
    const reply = await lastLine(address, request, onProgress).catch(() => null);
    signal?.throwIfAborted();
    if (!reply)
      throw Object.assign(new Error(msg("no answer: is calabresella serve still running?")), {
        name: "NoAnswer",
      });
    if (reply.error) throw Object.assign(new Error(reply.error), { name: reply.name ?? "Error" });
    if (!reply.waiting) return reply;
    onProgress(reply);
    await pause(MILLISECONDS_BETWEEN_TRIES);
  }
}

/** Reads lines of JSON: progress reports, then the reply. It gives null if the stream is cut off. */
async function lastLine(address, request, onProgress) {
  const response = await fetch(address, request);
  if (response.status === 403) return { ...(await response.json()), name: "NoToken" };
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let [unfinished, reply] = ["", null];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (unfinished + part.value).split("\n");
    unfinished = lines.pop();
    for (const line of lines.map((text) => JSON.parse(text))) {
      if (line.progress) onProgress(line.progress);
      else reply = line;
    }
  }
  return reply;
}

/** The static site has its backups at the foot of the page. The server has nothing to add. */
export const Footer = () => null;
