// Draws the sentences and tables that views/blocks.py describes.

import { paragraph, prose } from "cards";
import { grid } from "controls";
import { html } from "ui";

const CLASSES = { verdict: "goal", note: "soft" };

export const drawBlocks = (blocks = []) =>
  blocks.map((block) => {
    const inProse = (cells) => cells.map(prose);
    if (block.kind === "grid") return grid(inProse(block.headings), block.rows.map(inProse), block);
    if (block.kind === "heading") return html`<h3>${prose(block.text)}</h3>`;
    return paragraph(block.text, CLASSES[block.kind]);
  });
