// Asking the service. Every question goes through the adapter's `transport`.

import { clearError, showError } from "controls";
import { pageData } from "text";
import { send } from "transport";

export const [settings] = pageData("settings");

const MILLISECONDS_BETWEEN_KNOCKS = 2000;
let knocking = null;

/** While there is no answer the page keeps knocking, and fires `answered` once there is one. */
export async function ask(route, question, options) {
  try {
    const reply = await send(route, question, options);
    if (knocking) {
      clearInterval(knocking);
      knocking = null;
      clearError();
      dispatchEvent(new Event("answered"));
    }
    return reply;
  } catch (error) {
    if (error.name === "NoAnswer")
      knocking ??= setInterval(() => ask("address", {}).catch(() => {}), MILLISECONDS_BETWEEN_KNOCKS);
    throw error;
  }
}

/** What was wrong with the address that the page was opened with. */
export const showOpeningError = () => settings.error && showError({ message: settings.error });

/** A value that outlives the page, if the browser allows. */
export function remembered(name, usual, storage = "localStorage") {
  let value = usual;
  const tried = (work) => {
    try {
      work(window[storage], `calabresella ${name}`);
    } catch {
      // It then lasts as long as the page.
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
