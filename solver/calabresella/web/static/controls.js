// The controls and panels that all pages share.

import { msg } from "text";
import { announce, h, html } from "ui";

const DOUBLE_TAP = { milliseconds: 350, pixels: 16 };
const last = {};

/**
 * The second click of a double click would land on whatever the first has brought under the
 * pointer. Only a button marked data-repeat takes both. Not every browser counts taps.
 */
function dropSecondClick(event) {
  const { detail, timeStamp, clientX: x, clientY: y } = event;
  if (!detail) return;
  const control = event.target.closest("button, a, .link");
  const isNear = Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.pixels;
  const isDoubleTap = last.isTouch && isNear && timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds;
  if (control && (detail > 1 || isDoubleTap) && !(control === last.control && last.repeats)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    Object.assign(last, { x, y, timeStamp, control, repeats: control?.hasAttribute("data-repeat") });
  }
}

function dropHeldKey(event) {
  if (event.repeat && event.key === "Enter" && event.target.matches("button:not([data-repeat])"))
    event.preventDefault();
}

function notePointer({ pointerType }) {
  last.isTouch = pointerType === "touch";
}

addEventListener("pointerdown", notePointer, true);
addEventListener("click", dropSecondClick, true);
addEventListener("keydown", dropHeldKey, true);

/** Draws a button. A disabled one stays focusable, or the keyboard's focus would jump to a card. */
export function button(label, onClick, { disabled, ...attributes } = {}) {
  const action = disabled ? { "aria-disabled": "true" } : { onClick: () => onClick() };
  const given = Object.entries(attributes).filter(([, value]) => value !== false);
  return h("button", { type: "button", ...action, ...Object.fromEntries(given) }, label);
}

/** Draws a link that looks like a button. */
export const link = (label, href, attributes = {}) =>
  h("a", { href, ...attributes, class: ["button", attributes.class] }, label);

export const panel = (title, ...children) => html`<section class="panel"><h2>${title}</h2>${children}</section>`;

/** Draws the panel that says what to do, which can take the focus when it is new. */
export const taskPanel = (...children) => html`<section class="task panel" tabindex="-1">${children}</section>`;

/** Lays out the page that follows the last puzzle. */
export const closingPage = (title, children, aside) =>
  layout({ stage: taskPanel(html`<h2>${title}</h2>`, children), aside });

/** Draws something that the reader can open and close. `open` says only how it starts. */
export const foldout = (summary, open, ...children) =>
  html`<details open=${Boolean(open)}><summary>${summary}</summary>${children}</details>`;

export const fields = (...controls) => html`<div class="fields">${controls}</div>`;

export const soft = (...text) => html`<p class="soft">${text}</p>`;

export const row = (...children) => html`<div class="row">${children}</div>`;

export const figure = (number, ...text) => html`<div class="figure"><b>${number}</b><p>${text}</p></div>`;

/** Draws a labelled drop-down menu. Each option is a value, or a pair of a value and its text. */
export function menu(label, options, chosen, onChoose) {
  const pairs = options.map((option) => [option].flat().map(String));
  const [value] = pairs.find(([value]) => value === String(chosen)) ?? pairs[0];
  return html`<label>
    ${label}
    <select aria-label=${label} value=${value} onChange=${(event) => onChoose(event.target.value)}>
      ${pairs.map(([value, text = value]) => html`<option key=${value} value=${value}>${text}</option>`)}
    </select>
  </label>`;
}

/** Draws a labelled box to type in, which has several lines if `attributes` gives its `rows`. */
export function textField(label, value, onType, attributes = {}) {
  const typing = { value: value ?? "", spellcheck: false, onInput: (event) => onType(event.target.value) };
  return html`<label>${label}${h(attributes.rows ? "textarea" : "input", { ...typing, ...attributes })}</label>`;
}

/**
 * Lays a page out. On a wide screen `table`, `dock` and `stage` are at the left, and `lead` and `aside` at
 * the right. On a phone `lead` comes first, and if there is a dock, the first three share one screen.
 */
export function layout({ lead, table, dock, stage, aside, kind }) {
  return html`<div class=${["layout", kind, dock && "docked"]}>
    <div class="screen">
      ${lead && html`<div class="lead column" tabindex=${dock ? 0 : null}>${lead}</div>`}
      ${table && html`<div class="board column">${table}</div>`}
      ${dock}
    </div>
    <div class="stage column">${stage}</div>
    <div class="aside column">${aside}</div>
  </div>`;
}

/** Draws the buttons and the latest comment, which stay in view beside the table. */
export function dock(buttons, comment, kind) {
  const region = { class: ["comment", kind], tabindex: 0, "aria-label": msg("Comment") };
  return html`<div class="dock screen-only">
    <div class="controls">${buttons}</div>
    ${comment && h("section", region, comment)}
  </div>`;
}

/** Draws a table. `right` says which columns are aligned to the right, and `bold` lists rows. */
export function grid(headings, rows, { right = [], bold = [] } = {}) {
  const cells = (tag, contents, attributes) =>
    contents.map((content, at) => h(tag, { class: [right[at] && "number"], ...attributes }, content));
  return html`<table>
    <thead><tr>${cells("th", headings, { scope: "col" })}</tr></thead>
    <tbody>${rows.map((each, at) => h("tr", { class: [bold.includes(at) && "bold"] }, cells("td", each)))}</tbody>
  </table>`;
}

/** Draws the progress of a `useSearch` or, if the search ended unfinished, the sentence `stopped`. */
export function searchStatus(search, stopped = search.fault ?? msg("The search was stopped.")) {
  if (search.reply) return null;
  const line = (status, control) => html`<div class="searching">${status}${control}</div>`;
  if (!search.running) return line(soft(stopped), button(msg("Search again"), search.again));
  const { waiting, done } = search.progress;
  const bar = html`<progress key=${Boolean(done)} value=${done || undefined} aria-label=${msg("Search")} />`;
  function cancel() {
    search.cancel();
    announce(stopped);
  }
  return line(waiting ? soft(msg("Waiting for another search to finish.")) : bar, button(msg("Cancel"), cancel));
}

export function clearError() {
  document.getElementById("alert").textContent = "";
}

/** Shows an error over the page, unless the page itself cancelled the request. */
export function showError(error) {
  if (error.name === "AbortError") return;
  document.getElementById("alert").textContent = msg("Error: {fault}", { fault: error.message });
}

document.getElementById("alert").onclick = clearError;
