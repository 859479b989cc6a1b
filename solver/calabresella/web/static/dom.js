// Building and redrawing the page. Text only ever enters it as text nodes, never as markup.

const SVG = "http://www.w3.org/2000/svg";

function fill(node, attributes, children) {
  node.live = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null || value === false) continue;
    if (name.startsWith("on") || (name === "value" && node.matches("input, textarea, select")))
      node.live[name] = value;
    else if (name === "class") node.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return Object.assign(node, node.live);
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const el = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? node.classList?.[0]}`;

/** Makes `parent` look like `model`, keeping in place each node that both have. */
function patchChildren(parent, model) {
  const spare = new Set(parent.childNodes);
  const pairs = [...model.childNodes].map((fresh) => {
    const old = [...spare].find((node) => identity(node) === identity(fresh));
    spare.delete(old);
    return [old, fresh];
  });
  for (const node of spare) node.remove();
  for (const [at, [old, fresh]] of pairs.entries()) {
    const [node, there] = [old ?? fresh, parent.childNodes[at] ?? null];
    if (node !== there) parent.insertBefore(node, there);
    if (old) patch(old, fresh);
  }
}

function patch(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  // The reader opens and closes a <details>, so a redraw must leave its `open` attribute alone.
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
  for (const name of Object.keys({ ...old.live, ...fresh.live })) {
    if (old[name] !== fresh.live[name]) old[name] = fresh.live[name] ?? null;
  }
  old.live = fresh.live;
}

const main = document.querySelector("main");

function dockHeight() {
  const dock = main.querySelector(".dock");
  return dock && getComputedStyle(dock).position === "fixed" ? dock.offsetHeight : 0;
}

const makeRoomForDock = () => document.documentElement.style.setProperty("--dock", `${dockHeight()}px`);
addEventListener("resize", makeRoomForDock);

/**
 * Draws the whole page. A control with the same data-key stays the same element, so a press that
 * has begun still lands and the keyboard keeps its place. If it has gone, the keyboard moves to
 * the first one marked data-next.
 */
export function redraw(...children) {
  const focused = main.contains(document.activeElement) ? document.activeElement : null;
  patchChildren(main, el("main", {}, children));
  makeRoomForDock();
  if (!focused || (focused.isConnected && focused !== main)) return;
  (main.querySelector("[data-next]:not([aria-disabled])") ?? main).focus({ preventScroll: true });
}

/** Scrolls as little as it takes to show each of these elements. If not all fit, the last is shown. */
export function reveal(...selectors) {
  for (const selector of selectors) main.querySelector(selector)?.scrollIntoView({ block: "nearest" });
}

/** Scrolls the table clear of a small screen's comment bar, which could cover the hand. */
export function revealAboveDock() {
  if (dockHeight()) reveal(".table");
}

/** Moves the focus and the view to something new, where a stray Enter does no harm. */
export function startAt(selector) {
  main.querySelector(selector)?.focus({ preventScroll: true });
  reveal(".table", selector);
}

let retry = null;
addEventListener("popstate", () => clearTimeout(retry));

/** Changes the URL. Safari refuses over 100 changes in ten seconds, so a refused one is tried again. */
export function setAddress(address, remember = "replaceState") {
  clearTimeout(retry);
  try {
    history[remember](null, "", address);
  } catch {
    retry = setTimeout(setAddress, 1000, address, remember);
  }
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** Tells a screen reader what has just happened. */
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}
