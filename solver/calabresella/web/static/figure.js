// A still picture for a notebook: the table, with the cards' values or the best exchanges.

import { paragraph, prose } from "cards";
import { grid } from "controls";
import { redraw } from "dom";
import { cardTable, exchangeTags, valueTags } from "table";
import { msg, pageData, signed } from "text";

const [{ board, values, made, choices, caption }] = pageData("figure");

const tags = values ? valueTags(values) : exchangeTags(made ?? {});
const rows = choices?.map(([choice, points, payment]) => [prose(choice), points, signed(payment)]);

redraw(
  board && cardTable({ ...board, scene: board.start, bottom: board.game.soloist ?? "first", tags }),
  caption && paragraph(caption),
  rows && grid([msg("Exchange"), msg("Points"), msg("Payment")], rows),
);
