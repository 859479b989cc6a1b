// Asking the server.

import { pageData } from "dom";

export const [settings] = pageData("settings");

async function post(route, question, signal, keepalive = false) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(question),
    signal,
    keepalive,
  };
  const response = await fetch(`/api/${route}?pack=${settings.pack}`, request).catch((error) => {
    throw signal?.aborted ? error : new Error("no answer: is calabresella serve still running?");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: response.statusText }));
  throw new Error(refusal.error);
}

export const ask = async (route, question, signal) => (await post(route, question, signal)).json();

/** It arrives even if the page is closing. */
export const tell = (route, news) => post(route, news, undefined, true);

/** Calls `onNews` with each line of a long answer as it comes. */
export async function follow(route, question, signal, onNews) {
  const response = await post(route, question, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (unfinished + part.value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) onNews(JSON.parse(line));
  }
}
