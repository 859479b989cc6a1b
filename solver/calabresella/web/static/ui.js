// Drawing with Preact, and moving the focus and the view. Text enters the page only as text, never as markup.

import { useLayoutEffect, useRef } from "hooks";
import htm from "htm";
import { h, options, render } from "preact";

export { useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState } from "hooks";
export { h };
export const html = htm.bind(h);

// This lets `class` be a list, from which the empty items are left out.
options.vnode = ({ props }) => {
  if (Array.isArray(props.class)) props.class = props.class.flat().filter(Boolean).join(" ");
};

/** Draws the whole page. If the focused control goes, the focus moves to the first one marked data-next. */
export function mount(content) {
  const root = document.getElementById("root");
  let focused = null;
  addEventListener("focusin", ({ target }) => {
    focused = target;
  });
  new MutationObserver(() => {
    if (!focused || (focused.isConnected && focused.tagName !== "MAIN")) return;
    if (!document.activeElement.matches("body, main")) return;
    const next = root.querySelector("[data-next]:not([aria-disabled])") ?? document.querySelector("main");
    next.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
  render(content, root);
}

/** Listens for an event of the window for as long as the component is on the page. */
export function useEvent(name, listener) {
  const latest = useRef();
  latest.current = listener;
  useLayoutEffect(() => {
    const listen = (event) => latest.current(event);
    addEventListener(name, listen);
    return () => removeEventListener(name, listen);
  }, [name]);
}

/** Scrolls as little as it takes to show each of these elements. If not all fit, the last is shown. */
export function reveal(...selectors) {
  for (const selector of selectors) document.querySelector(selector)?.scrollIntoView({ block: "nearest" });
}

/** Moves the focus and the view to something new, where a stray Enter does no harm. */
export function startAt(selector) {
  document.querySelector(selector)?.focus({ preventScroll: true });
  reveal(".table", selector);
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** Tells a screen reader what has just happened. */
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}
