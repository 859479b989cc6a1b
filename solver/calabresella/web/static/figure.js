// A still picture for a notebook: the table, with the cards' values or the best exchanges.

import { drawBlocks } from "blocks";
import { redraw } from "dom";
import { cardTable, exchangeTags, valueTags } from "table";
import { pageData } from "text";

const [{ board, values, made, blocks }] = pageData("figure");
const tags = values ? valueTags(values) : exchangeTags(made ?? {});

redraw(
  board && cardTable({ ...board, scene: board.start, bottom: board.game.soloist ?? "first", tags }),
  drawBlocks(blocks),
);
