// A chart of the value through a game. Its widths are percentages, so that its text never shrinks.

import { svg } from "dom";
import { msg } from "text";

const [HEIGHT, TOP, BOTTOM] = [170, 26, 40];
const [LEFT, RIGHT] = [7, 98];
const [LABEL_WIDTH, LABEL_HEIGHT] = [20, 13];
const FINGERS = matchMedia("(pointer: coarse), (max-width: 899px)");

/**
 * steps    the decisions, each with the value `before` and `after` it, and perhaps a `tick`
 * current  the number of the step on the table
 * target   what the soloist needs, or null
 */
export function chart(steps, current, target, onJump) {
  const levels = [steps[0].before, ...steps.map((step) => step.after)];
  const shown = target === null ? levels : [...levels, target];
  const [low, high] = [Math.min(...shown), Math.max(...shown)];
  const x = (step) => `${LEFT + ((RIGHT - LEFT) * step) / steps.length}%`;
  const y = (points) => TOP + (HEIGHT - TOP - BOTTOM) * (high === low ? 0.5 : (high - points) / (high - low));
  const line = (kind, x1, y1, x2, y2) => svg("line", { class: kind, x1, y1, x2, y2 });
  const text = (kind, left, top, words) => svg("text", { class: kind, x: left, y: top }, words);

  // The most important labels are placed first, and a label that would overlap another is left out.
  const labelled = [target ?? low, levels[0], high, low].reduce((kept, points) => {
    const isClear = kept.every((other) => Math.abs(y(points) - y(other)) > LABEL_HEIGHT);
    return isClear ? [...kept, points] : kept;
  }, []);
  const axis = labelled.map((points) => [
    line(points === target ? "target" : "grid", x(0), y(points), x(steps.length), y(points)),
    text("level", `${LEFT - 1.5}%`, y(points) + 4, points),
  ]);
  const ticks = steps.map(
    ({ tick }, at) =>
      tick && [
        line("grid", x(at), 4, x(at), HEIGHT - 4),
        text("tick", x(at + tick.middle), HEIGHT - 5, tick.name),
      ],
  );
  const course = steps.map(({ before, after, is_ahead }, at) => [
    line(["course", is_ahead && "ahead"], x(at), y(before), x(at + 0.5), y(before)),
    before !== after && line("course", x(at + 0.5), y(before), x(at + 0.5), y(after)),
    line(["course", is_ahead && "ahead"], x(at + 0.5), y(after), x(at + 1), y(after)),
  ]);
  const pixelsAStep = Math.min(innerWidth - 60, 500) / steps.length;
  const written = [];
  const mistakes = steps.map(({ is_mistake, before, after }, at) => {
    if (!is_mistake) return null;
    const top = y(after) + (after > before ? -9 : 18);
    const isClear = written.every(
      (other) => (at - other.at) * pixelsAStep > LABEL_WIDTH || Math.abs(top - other.top) > LABEL_HEIGHT,
    );
    if (isClear) written.push({ at, top });
    return [
      svg("circle", { class: "mistake", cx: x(at + 0.5), cy: y(after), r: 4 }),
      isClear && text(["mistake", !at && "first"], x(at + 0.5), top, after),
    ];
  });
  const column = (at, span, more) =>
    svg("rect", {
      x: x(at),
      y: 0,
      width: `${((RIGHT - LEFT) * span) / steps.length}%`,
      height: HEIGHT - 18,
      ...more,
    });
  // On a touch screen a tap target covers a whole trick, and leads to that trick's first mistake.
  const starts = steps.flatMap(({ tick }, at) => (!at || !FINGERS.matches || (tick && at > 1) ? [at] : []));
  const links = starts.map((at, place) => {
    const span = (starts[place + 1] ?? steps.length) - at;
    const mistake = steps.slice(at, at + span).findIndex((step) => step.is_mistake);
    return column(at, span, { class: "link", onclick: () => onJump(at + Math.max(mistake, 0)) });
  });
  const changes = levels.filter((points, at) => points !== levels[at - 1]);
  return svg(
    "svg",
    {
      class: "chart",
      height: HEIGHT,
      role: "img",
      "aria-label": msg("The value: {values}", { values: changes.join(" → ") }),
    },
    current < steps.length && column(current, 1, { class: "current" }),
    [ticks, axis, course, mistakes],
    links,
  );
}
