// Whole messages with named values, as in Python. Babel extracts their literal templates, and the
// page carries their translations.

import { pageData, settings } from "settings";

const [catalogues] = pageData("catalogues");
const translated = (key) => catalogues[settings.lang][key];

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const filled = (template, values = {}) =>
  template.replace(/\{(\w+)(:cap)?\}/g, (_, name, cap) =>
    cap ? capital(String(values[name])) : values[name],
  );

export const msg = (template, values) => filled(translated(template)?.[0] ?? template, values);

export const msg_in = (context, template, values) =>
  filled(translated(`${context}\x04${template}`)?.[0] ?? template, values);

export const plural = (one, many, count, values) =>
  filled((translated(one) ?? [one, many])[Math.abs(count) === 1 ? 0 : 1], { count, ...values });

/** Joins sentences, or the items of a list, leaving out the empty ones. */
export const joined = (parts, between = " ") => parts.filter(Boolean).join(between);

export const amount = (count, { unit }) =>
  unit === "third"
    ? plural("{count} third", "{count} thirds", count)
    : plural("{count} point", "{count} points", count);

export const unitName = ({ unit }) => (unit === "third" ? msg("Thirds") : msg("Points"));

export const SEATS = ["first", "second", "dealer"];
const seatNames = () => [msg_in("seat", "first"), msg_in("seat", "second"), msg_in("seat", "dealer")];

/** Returns the name of a seat, or that of its player if the game has `players`. */
export const seatName = (seat, game) => (game?.players ?? seatNames())[SEATS.indexOf(seat)];
