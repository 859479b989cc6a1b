// The page's URL holds the whole position, under the names of the command line's options.

import { settings } from "api";

const DEAL_KEYS = [
  "deal",
  "rules",
  "house-rules",
  "contract",
  "soloist",
  "leader",
  "taken",
  "discard-points",
];
const EXCHANGE_KEYS = ["call", "give", "discard"];
const RECORD_KEYS = ["play", "players", "auction", "seen"];
/**
 * The keys that depend on the deal. `at` is how many cards of `play` are on the table, and `line` keeps the
 * user's own play while he tries a variation.
 */
export const LATER_KEYS = [...EXCHANGE_KEYS, ...RECORD_KEYS, "at", "line", "seat"];

/** Returns those of `keys` that the address gives, always in the order of `keys`. */
export const only = (address, keys) =>
  Object.fromEntries(keys.filter((key) => address[key]).map((key) => [key, address[key]]));

export function readAddress() {
  const address = Object.fromEntries(new URLSearchParams(location.search));
  return address.pack ? { ...address, pack: settings.pack } : address;
}

export function link(address, path = location.pathname) {
  const query = String(new URLSearchParams(only(address, Object.keys(address))));
  return query ? `${path}?${query}` : path;
}

export const linkTo = (page, address) => link({ pack: readAddress().pack, ...address }, settings.paths[page]);

export const dealOf = (address) => only(address, DEAL_KEYS);
export const exchangeOf = (address) => only(address, [...DEAL_KEYS, ...EXCHANGE_KEYS]);
export const gameOf = (address) => only(address, [...DEAL_KEYS, ...EXCHANGE_KEYS, ...RECORD_KEYS]);

export const stepOf = (address) => address.step ?? (address.deal ? "play" : "deal");

export const cardsOf = (text) => text?.split(" ").filter(Boolean) ?? [];

/** This value of `line` says that all of `play` is best play, and that the user chose none of it. */
export const NO_LINE = "none";

/** Returns the address with the user's own line of play as its `play`, if he has one. */
export function ownLine(address) {
  const { play, line } = address;
  return { ...address, play: line && line !== NO_LINE ? line : play, line: null, at: null };
}

/** Returns a string by which to compare two questions that `only` has put in order. */
export const keyOf = JSON.stringify;
