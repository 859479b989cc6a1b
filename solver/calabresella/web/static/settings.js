// What Python put in the page, and the rules, pack, language and theme that the player has chosen.

export const pageData = (name) =>
  [...document.querySelectorAll(`script[data-name="${name}"]`)].map((script) =>
    JSON.parse(script.textContent),
  );

/** `offered` lists the choices of each setting. The first is the usual one, and a single file has no other. */
export const [start] = pageData("start");
export const settings = { theme: "system" };

/** Makes these settings hold from now on, and tells the page with the event `settings`. */
function apply(changes) {
  Object.assign(settings, changes);
  Object.assign(document.documentElement, { lang: settings.lang, className: settings.pack });
  document.documentElement.dataset.theme = settings.theme;
  const faces = document.querySelector(`template[data-pack=${settings.pack}]`).content;
  document.getElementById("faces").replaceChildren(faces.cloneNode(true));
  dispatchEvent(new Event("settings"));
}

/** Runs `work` on the browser's storage. If the browser forbids that, it gives undefined. */
function stored(work, storage = "localStorage") {
  try {
    return work(window[storage]);
  } catch {
    return undefined;
  }
}

/** Returns `get` and `set` for a value that is kept in the browser's storage, or else as long as the page. */
export function remembered(name, usual, storage) {
  const key = `calabresella ${name}`;
  let value = usual;
  return {
    get: () => stored((store) => JSON.parse(store.getItem(key)), storage) ?? value,
    set(changed) {
      value = changed;
      stored((store) => store.setItem(key, JSON.stringify(value)), storage);
    },
  };
}

/** A choice that overrules an option of `serve` holds only while the server is started with that option. */
const keyOf = (kind) => `calabresella ${kind}${start.given[kind] ? ` instead of ${start.given[kind]}` : ""}`;

/** Applies the player's choices, and stores them for his next visit. */
export function choose(changes) {
  for (const [kind, value] of Object.entries(changes)) stored((store) => store.setItem(keyOf(kind), value));
  apply(changes);
}

const offered = (kind, wish) =>
  start.offered[kind].find((one) => one.toLowerCase() === String(wish).toLowerCase());

/**
 * Applies the settings with which the application opens. For each, the address comes first, then the
 * player's last choice, then an option of `serve`, then what suits the browser's language.
 */
export function restore({ deal, id, ...address }) {
  // The rules of a deal or a puzzle that someone has sent are its own, and not the player's.
  if (deal || id) address.rules = null;
  const first = (kind, ...fallbacks) =>
    [address[kind], stored((store) => store.getItem(keyOf(kind))), start.given[kind], ...fallbacks]
      .map((wish) => offered(kind, wish))
      .find(Boolean) ?? start.offered[kind][0];
  // Release 0.2.0 kept the language in a cookie.
  const cookie = stored(() => /calabresella-lang=(\w+)/.exec(document.cookie)[1]);
  const lang = first("lang", cookie, ...navigator.languages.map((tag) => tag.slice(0, 2)));
  const [rules, pack] = lang === "it" ? ["terziglio", "italian"] : [];
  apply({ lang, rules: first("rules", rules), pack: first("pack", pack), theme: first("theme") });
}

/** Returns the name of the rules for an address. One that has a deal or a puzzle means the same to everyone. */
export const rulesName = ({ rules, deal, id }) =>
  offered("rules", rules) ?? (deal || id ? start.offered.rules[0] : settings.rules);

export const rulesOf = (address) => start.rules[rulesName(address)];

apply({ lang: start.offered.lang[0], pack: start.offered.pack[0] });
