// Draws the sentences and tables that views/blocks.py describes.

import { paragraph, prose } from "cards";
import { el } from "dom";

const CLASSES = { verdict: "goal", note: "soft" };

function grid({ headings, right, rows, bold }) {
  const cells = (tag, texts, attributes) =>
    texts.map((text, at) => el(tag, { class: right[at] && "number", ...attributes }, prose(text)));
  const body = rows.map((texts, at) => el("tr", { class: bold.includes(at) && "bold" }, cells("td", texts)));
  const head = el("tr", {}, cells("th", headings, { scope: "col" }));
  return el("table", {}, el("thead", {}, head), el("tbody", {}, body));
}

export const drawBlocks = (blocks = []) =>
  blocks.map((block) => {
    if (block.kind === "grid") return grid(block);
    if (block.kind === "heading") return el("h3", {}, prose(block.text));
    return paragraph(block.text, CLASSES[block.kind]);
  });

/** Returns the sentence that a screen reader should announce. */
export const verdictOf = (blocks) => blocks.find((block) => block.kind === "verdict")?.text ?? "";
