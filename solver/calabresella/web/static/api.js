// Asking Python, through the `transport` module of the server or of the static site.

import { clearError, showError } from "controls";
import { currentAddress } from "router";
import { rulesName, settings } from "settings";
import { capital } from "text";
import { send } from "transport";
import { useEvent, useLayoutEffect, useRef, useState } from "ui";

const MILLISECONDS_BETWEEN_POLLS = 2000;
const MOST_SEARCHES_KEPT = 20;

let [polling, outstanding] = [null, 0];

const presentSettings = () => ({
  rules: rulesName(currentAddress()),
  pack: settings.pack,
  lang: settings.lang,
});

/** Sends a request. If the server is down, this polls it, and fires the event `answered` once it is back. */
async function sendAndWatch(route, question, options) {
  try {
    const reply = await send(route, question, { settings: presentSettings(), ...options });
    if (polling) {
      clearInterval(polling);
      polling = null;
      clearError();
      dispatchEvent(new Event("answered"));
    }
    return reply;
  } catch (error) {
    const poll = () => ask("random", {}).catch(() => {});
    if (error.name === "NoAnswer") polling ??= setInterval(poll, MILLISECONDS_BETWEEN_POLLS);
    throw error;
  }
}

function countOutstanding(change) {
  outstanding += change;
  document.querySelector("main").ariaBusy = outstanding ? "true" : null;
}

/**
 * Returns a question's reply. Questions are answered one at a time, in the order in which they were asked.
 * Aborting `signal` withdraws one, and with `keepalive` it arrives even if the page is closing.
 */
export function ask(route, question, options) {
  countOutstanding(1);
  // The timer lets the page draw the reply, and ask what follows from it, before it is called idle.
  return sendAndWatch(route, question, options).finally(() => setTimeout(() => countOutstanding(-1)));
}

/**
 * Asks a question whenever it changes, unless it is null. `reply` and `error` are only ever those of the
 * present question, and `latest` is the last reply that came. An error is shown unless `quiet` is set.
 */
export function useReply(route, question, { quiet = false } = {}) {
  const key = question && JSON.stringify([route, question, presentSettings()]);
  const [last, setLast] = useState({});
  const [tries, setTries] = useState(0);
  useEvent("answered", () => last.error && setTries(tries + 1));
  useLayoutEffect(() => {
    if (!key) return;
    const stop = new AbortController();
    const settle = (reply, error) => {
      if (stop.signal.aborted) return;
      if (error && (!quiet || error.name !== "Error")) showError(error);
      else if (reply && last.error) clearError();
      setLast((before) => ({ key, reply, error, latest: reply ?? before.latest }));
    };
    ask(route, question, { signal: stop.signal }).then(settle, (error) => settle(null, error));
    return () => stop.abort();
  }, [key, tries]);
  const { reply = null, error = null } = last.key === key ? last : {};
  return { reply, error, latest: last.latest ?? null, busy: Boolean(key) && last.key !== key };
}

/** The replies of the latest searches, so that coming back to a question does not search again. */
const finished = new Map();

/**
 * Runs a long search for a question, unless that is null, and stops it when the question changes.
 * `progress` is its latest report, and `fault` says why it failed, if it did.
 */
export function useSearch(route, question) {
  const key = question && JSON.stringify([route, question, presentSettings()]);
  const [last, setLast] = useState({});
  const [tries, setTries] = useState(0);
  const running = useRef(null);
  useLayoutEffect(() => {
    if (!key || finished.has(key)) return;
    const stop = new AbortController();
    let state = { key, progress: {} };
    const update = (changes) => {
      state = { ...state, ...changes };
      if (running.current === stop) setLast(state);
    };
    const onProgress = (report) => update({ progress: { ...state.progress, waiting: false, ...report } });
    const onReply = (reply) => {
      finished.set(key, reply);
      if (finished.size > MOST_SEARCHES_KEPT) finished.delete(finished.keys().next().value);
      update({ reply });
    };
    const onError = (error) => update({ hasEnded: true, fault: stop.signal.aborted ? null : capital(error.message) });
    running.current = stop;
    update({});
    sendAndWatch(route, question, { signal: stop.signal, onProgress }).then(onReply, onError);
    return () => {
      running.current = null;
      stop.abort();
    };
  }, [key, tries]);
  const { reply = finished.get(key) ?? null, progress = {}, hasEnded, fault } = last.key === key ? last : {};
  const [cancel, again] = [() => running.current?.abort(), () => setTries(tries + 1)];
  return { reply, progress, fault, running: Boolean(key) && !reply && !hasEnded, cancel, again };
}
