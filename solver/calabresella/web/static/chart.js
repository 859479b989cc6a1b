// A chart of the value through a game. Its widths are percentages, so that its text never shrinks.

import { msg } from "text";
import { h } from "ui";

const [HEIGHT, TOP, BOTTOM, LABEL_HEIGHT] = [140, 12, 28, 13];
const [LEFT, RIGHT] = [7, 98];

/**
 * steps    the decisions, each with the value `before` and `after` it. A `tick` names the exchange or a trick.
 * current  the number of the step on the table
 * target   what the soloist needs, or null
 */
export function chart(steps, current, target, onJump) {
  const levels = [steps[0].before, ...steps.map((step) => step.after)];
  const [low, high] = [Math.min, Math.max].map((end) => end(...levels, target ?? levels[0]));
  const width = (span) => ((RIGHT - LEFT) * span) / steps.length;
  const x = (step) => `${LEFT + width(step)}%`;
  const y = (points) => TOP + (HEIGHT - TOP - BOTTOM) * (high === low ? 0.5 : (high - points) / (high - low));
  const line = (kind, x1, y1, x2, y2) => h("line", { class: kind, x1, y1, x2, y2 });
  const column = (at, span, more) => h("rect", { x: x(at), width: `${width(span)}%`, height: HEIGHT - 18, ...more });

  // The most important labels are placed first, and a label that would overlap another is left out.
  const labelled = [];
  for (const points of [target ?? low, levels[0], high, low]) {
    if (labelled.every((other) => Math.abs(y(points) - y(other)) > LABEL_HEIGHT)) labelled.push(points);
  }
  const axis = labelled.map((points) => [
    line(points === target ? "target" : "grid", x(0), y(points), x(steps.length), y(points)),
    h("text", { class: "level", x: `${LEFT - 1.5}%`, y: y(points) + 4 }, points),
  ]);
  const course = steps.map(({ before, after, is_ahead, is_mistake }, at) => [
    line(["course", is_ahead && "ahead"], x(at), y(before), x(at + 0.5), y(before)),
    before !== after && line("course", x(at + 0.5), y(before), x(at + 0.5), y(after)),
    line(["course", is_ahead && "ahead"], x(at + 0.5), y(after), x(at + 1), y(after)),
    is_mistake && h("circle", { class: "mistake", cx: x(at + 0.5), cy: y(after), r: 4 }),
  ]);
  // A whole trick is one target, which leads to its first mistake.
  const tricks = steps.map(({ tick }, at) => {
    if (!tick) return null;
    const mistake = steps.slice(at, at + tick.span).findIndex((step) => step.is_mistake);
    return [
      line("grid", x(at), 4, x(at), HEIGHT - 4),
      h("text", { x: x(at + tick.span / 2), y: HEIGHT - 5 }, tick.name),
      column(at, tick.span, { class: "link", onClick: () => onJump(at + Math.max(mistake, 0)) }),
    ];
  });
  const values = levels.filter((points, at) => points !== levels[at - 1]).join(" → ");
  const label = msg("The value: {values}", { values });
  const attributes = { class: "chart", height: HEIGHT, role: "img", "aria-label": label };
  const cursor = current < steps.length && column(current, 1, { class: "current" });
  return h("svg", attributes, cursor, axis, tricks, course);
}
