// A still picture for a notebook: the table, with the cards' values or the best exchanges.

import { drawBlocks } from "blocks";
import { pageData } from "settings";
import { cardTable, exchangeTags, valueTags } from "table";
import { mount } from "ui";

const [{ board, values, made, blocks }] = pageData("figure");
const tags = values ? valueTags(values) : exchangeTags(made ?? {});

mount([board && cardTable({ ...board, scene: board.start, tags }), drawBlocks(blocks)]);
