// The search for the best exchange. It runs on while the player tries his own.

import { follow } from "api";
import { showError } from "dom";

let search = null;

/**
 * The search for this deal, started unless it is the one in hand. It has `running`, `done` (from
 * 0 to 1), `choices` (the best first) and `proved`, and calls its `onChange` when they change.
 */
export function searchFor(deal) {
  const key = JSON.stringify(Object.entries(deal).sort());
  if (search?.key === key) return search;
  cancelSearch();
  search = { key, deal, done: 0, choices: [], proved: false, onChange: () => {} };
  runSearch();
  return search;
}

export async function runSearch() {
  const own = Object.assign(search, { running: true, done: 0, stop: new AbortController() });
  const update = (news) => Object.assign(own, news).onChange();
  own.onChange();
  await follow("search", own.deal, own.stop.signal, update).catch(showError);
  update({ running: false });
}

/** Closing the connection is what stops the server's search. */
export const cancelSearch = () => search?.stop.abort();

/** Only a finished search is worth keeping for a return to this step. */
export function leaveSearch() {
  cancelSearch();
  if (!search?.proved) search = null;
}
