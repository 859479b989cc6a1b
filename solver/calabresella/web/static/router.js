// The address bar. Its path names a page, and its query is that page's state.

import { start } from "settings";

/** These keys of an address are settings, which stay when the rest of it changes. */
const SETTINGS = ["pack", "lang", "rules"];

let url = new URL(location.pathname + location.search, location.origin);
let retry = null;

export const currentAddress = () => Object.fromEntries(url.searchParams);

/** Returns the name of the page that a URL shows. The explorer also answers at the front page's path. */
function pageOf({ pathname, searchParams }) {
  const name = pathname.match(/([^/.]*)[^/]*$/)[1];
  if (Object.hasOwn(start.paths, name)) return name;
  return start.explorer_keys.some((key) => searchParams.has(key)) ? "explore" : "home";
}

export const currentPage = () => pageOf(url);

function urlOf(page, address, kept) {
  const settings = Object.entries(currentAddress()).filter(([key]) => kept.includes(key));
  const entries = Object.entries({ ...Object.fromEntries(settings), ...address });
  const query = String(new URLSearchParams(entries.filter(([, value]) => value || value === 0)));
  return start.paths[page] + (query && `?${query}`);
}

/** Returns the `href` of a page with this address. */
export const linkTo = (page, address = {}) => urlOf(page, address, ["pack", "lang"]);

/** Safari refuses over 100 changes of the address in ten seconds, so a refused one is tried again. */
function writeUrl(method) {
  clearTimeout(retry);
  try {
    history[method](null, "", url);
  } catch {
    retry = setTimeout(writeUrl, 1000, method);
  }
}

function open(href, replace) {
  const wanted = new URL(href, url);
  if (wanted.href === url.href) return;
  url = wanted;
  writeUrl(replace ? "replaceState" : "pushState");
  dispatchEvent(new Event("address"));
}

/**
 * Shows an address, or the one that a function makes from the present address. With `replace` it
 * adds no entry to the browser's history.
 */
export function go(address, { replace = false, page = currentPage() } = {}) {
  const wanted = typeof address === "function" ? address(currentAddress()) : address;
  open(page === currentPage() ? urlOf(page, wanted, SETTINGS) : linkTo(page, wanted), replace);
}

addEventListener("popstate", () => {
  clearTimeout(retry);
  url = new URL(location);
  dispatchEvent(new Event("address"));
});

// A plain click on a link to one of the pages opens it without loading the application again.
addEventListener("click", (event) => {
  const href = event.target.closest("a")?.getAttribute("href");
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (!Object.values(start.paths).includes(href?.split("?")[0])) return;
  event.preventDefault();
  open(href);
});
