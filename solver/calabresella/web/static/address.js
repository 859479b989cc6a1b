// The address holds the whole position, under the names of the command line's options.

const DEAL_KEYS = ["deal", "rules", "contract", "soloist", "leader", "taken", "discard-points"];
const EXCHANGE_KEYS = ["call", "give", "discard"];

const only = (address, keys) =>
  Object.fromEntries(Object.entries(address).filter(([key, text]) => text && keys.includes(key)));

export const readAddress = () => Object.fromEntries(new URLSearchParams(location.search));

export function link(address) {
  const query = new URLSearchParams(only(address, Object.keys(address)));
  return query.size ? `?${query}` : location.pathname;
}

export const dealOf = (address) => only(address, DEAL_KEYS);
export const exchangeOf = (address) => only(address, [...DEAL_KEYS, ...EXCHANGE_KEYS]);
export const gameOf = (address) => only(address, [...DEAL_KEYS, ...EXCHANGE_KEYS, "play"]);

export const stepOf = (address) => address.step ?? (address.deal ? "play" : "deal");

/** The address of a step, without what only later steps need. */
export function atStep(step, address) {
  const part = { deal: dealOf, exchange: exchangeOf, play: gameOf }[step];
  return { step, ...part(address), pack: address.pack };
}
