// Draws the sentences and tables that views/blocks.py describes.

import { paragraph, prose } from "cards";
import { grid } from "controls";
import { el } from "dom";

const CLASSES = { verdict: "goal", note: "soft" };

export const drawBlocks = (blocks = []) =>
  blocks.map((block) => {
    const inProse = (cells) => cells.map(prose);
    if (block.kind === "grid") return grid(inProse(block.headings), block.rows.map(inProse), block);
    if (block.kind === "heading") return el("h3", {}, prose(block.text));
    return paragraph(block.text, CLASSES[block.kind]);
  });
