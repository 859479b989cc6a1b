// The controls and panels that all pages share.

import { el, reveal } from "dom";
import { msg } from "text";

const DOUBLE_TAP = { milliseconds: 350, pixels: 16 };
let last = {};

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

addEventListener("pointerdown", (event) => (last.isTouch = event.pointerType === "touch"), true);
addEventListener("click", dropSecondClick, true);
addEventListener("keydown", dropHeldKey, true);

/** Draws a button. A disabled one stays focusable, or the keyboard's focus would jump to a card. */
export const button = (label, onclick, { disabled, ...attributes } = {}) =>
  el(
    "button",
    {
      type: "button",
      "data-key": label,
      "aria-disabled": disabled ? "true" : null,
      onclick: disabled ? null : () => onclick(),
      ...attributes,
    },
    label,
  );

export const toCards = () =>
  button(msg("Show the cards"), () => reveal(".table", ".pack"), { class: "to-cards" });

export const panel = (title, ...children) =>
  el("section", { class: "panel", "data-key": title }, el("h2", {}, title), children);

/** Draws the panel that says what to do, which takes the focus when it is new. */
export const taskPanel = (...children) => el("section", { class: "task panel", tabindex: -1 }, children);

/** Lays out the page that follows the last puzzle. */
export const closingPage = (title, children, aside) =>
  layout({ stage: taskPanel(el("h2", {}, title), children), aside });

export const foldout = (summary, open, ...children) =>
  el("details", { open }, el("summary", {}, summary), children);

export const fields = (...controls) => el("div", { class: "fields" }, controls);

export const soft = (...text) => el("p", { class: "soft" }, text);

export const row = (...children) => el("div", { class: "row" }, children);

export const figure = (number, ...text) =>
  el("div", { class: "figure" }, el("b", {}, number), el("p", {}, text));

/** Draws a labelled drop-down menu. Each option is a value, or a pair of a value and its text. */
export function menu(label, options, chosen, onChoose) {
  const pairs = options.map((option) => [option].flat().map(String));
  const items = pairs.map(([value, text = value]) => el("option", { value, "data-key": value }, text));
  const [value] = pairs.find(([value]) => value === String(chosen)) ?? pairs[0];
  const onchange = (event) => onChoose(event.target.value);
  const select = el("select", { "aria-label": label, value, onchange }, items);
  return el("label", { "data-key": label }, label, select);
}

/** Draws a labelled box to type in, which has several lines if `attributes` gives its `rows`. */
export function textField(label, value, onType, attributes) {
  const typing = { value: value ?? "", spellcheck: "false", oninput: (event) => onType(event.target.value) };
  return el("label", {}, label, el(attributes.rows ? "textarea" : "input", { ...typing, ...attributes }));
}

/** Lays a page out. `lead` comes first on a phone, and above `aside` on a wide screen. */
export const layout = ({ lead, stage, aside, kind }) =>
  el(
    "div",
    { class: ["layout", kind, lead && "led"] },
    lead && el("div", { class: "lead column" }, lead),
    el("div", { class: "stage column" }, stage),
    el("div", { class: "aside column" }, aside),
  );

/**
 * The buttons and the latest comment, always in view: under the table, or at the foot of a small
 * screen. Each button keeps its place and its size, whatever it says.
 */
export function dock(buttons, comment, kind) {
  for (const [at, one] of buttons.entries()) one.dataset.key = `place ${at}`;
  return el(
    "div",
    { class: "dock screen-only" },
    buttons.length > 0 && el("div", { class: "controls" }, buttons),
    comment &&
      el("section", { class: ["comment", kind], tabindex: 0, "aria-label": msg("Comment") }, comment),
  );
}

/** Draws a table. `right` says which columns are aligned to the right, and `bold` lists rows. */
export function grid(headings, rows, { right = [], bold = [] } = {}) {
  const cells = (tag, contents, attributes) =>
    contents.map((content, at) => el(tag, { class: right[at] && "number", ...attributes }, content));
  const head = el("tr", {}, cells("th", headings, { scope: "col" }));
  const body = rows.map((each, at) => el("tr", { class: bold.includes(at) && "bold" }, cells("td", each)));
  return el("table", {}, el("thead", {}, head), el("tbody", {}, body));
}

export function clearError() {
  document.getElementById("alert").textContent = "";
}

/** Shows an error at the top of the page, unless the page itself cancelled the request. */
export function showError(error) {
  if (error.name === "AbortError") return;
  document.getElementById("alert").textContent = msg("Error: {fault}", { fault: error.message });
}

document.getElementById("alert").onclick = clearError;
