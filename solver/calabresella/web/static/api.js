// Sending requests to Python, through the `transport` module of the server or of the static site.

import { clearError, showError } from "controls";
import { pageData } from "text";
import { send } from "transport";

export const [settings] = pageData("settings");

const MILLISECONDS_BETWEEN_POLLS = 2000;
let polling = null;

/** Sends a request. If the server is down, this polls it, and fires the event `answered` once it is back. */
export async function ask(route, question, options) {
  try {
    const reply = await send(route, question, options);
    if (polling) {
      clearInterval(polling);
      polling = null;
      clearError();
      dispatchEvent(new Event("answered"));
    }
    return reply;
  } catch (error) {
    if (error.name === "NoAnswer")
      polling ??= setInterval(() => ask("address", {}).catch(() => {}), MILLISECONDS_BETWEEN_POLLS);
    throw error;
  }
}

/** Shows the error, if any, that Python found in the address with which the page was opened. */
export const showOpeningError = () => settings.error && showError({ message: settings.error });

/** Returns `get` and `set` for a value that is kept in the browser's storage, if that is allowed. */
export function remembered(name, usual, storage = "localStorage") {
  let value = usual;
  const tried = (work) => {
    try {
      work(window[storage], `calabresella ${name}`);
    } catch {
      // The browser forbids storage, so the value lasts only as long as the page.
    }
  };
  return {
    get() {
      tried((store, key) => (value = JSON.parse(store.getItem(key)) ?? value));
      return value;
    },
    set(changed) {
      value = changed;
      tried((store, key) => store.setItem(key, JSON.stringify(value)));
    },
  };
}
