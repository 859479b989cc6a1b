// A match against two bots, or the deals of the day. Python keeps the match, and tells the page only what
// the user has seen. The address names the match, and with `number` one of its finished deals.

import { ask, useReply } from "api";
import { paragraph, prose, spoken, toggled } from "cards";
import {
  button,
  clearError,
  dock,
  fields,
  foldout,
  grid,
  layout,
  link,
  menu,
  panel,
  row,
  showError,
  soft,
} from "controls";
import { opener, save, small } from "files";
import { go, linkTo } from "router";
import { PACE, sceneAfter } from "scene";
import { rulesName } from "settings";
import { cardTable, packRows } from "table";
import { joined, msg } from "text";
import { trickList } from "tricks";
import { announce, h, html, pause, useEffect, useEvent, useRef, useState } from "ui";

/** The deals of the day need no name in the address, since they follow the date and the chosen rules. */
const placeOf = (page, name, number) => ({ name: page === "daily" ? undefined : name, number });

export default function Match({ address, page }) {
  // The page's one state: Python's last reply, with the cards that are `picked` and any `hint`.
  const [match, setMatch] = useState(null);
  const waitingFor = useRef(null);

  /** Asks a question and draws its reply no sooner than `delay`, unless a later one has been asked. */
  async function update(route, question, delay = 0) {
    const replies = Promise.all([ask(route, question), pause(delay)]);
    waitingFor.current = replies;
    const [reply] = (await replies.catch(showError)) ?? [];
    if (waitingFor.current !== replies) return;
    waitingFor.current = null;
    setMatch((now) => (reply ? { ...reply, picked: [] } : (now ?? {})));
    if (!reply?.name) return;
    if (route !== "match") clearError();
    announce(spoken(joined([reply.said, reply.result, reply.asked?.prompt])));
    go((now) => ({ ...now, ...placeOf(page, reply.name, reply.is_past && reply.number) }), { replace: true });
  }
  const number = Number(address.number) || null;
  const load = () => update("match", { name: address.name, number, daily: page === "daily" });
  const isShown =
    match?.name && placeOf(page, match.name).name === address.name && (match.is_past ? match.number : null) === number;
  useEffect(() => {
    // A reply that is still on its way belongs to the address before, so it must be overtaken.
    if (!isShown || waitingFor.current) load();
  }, [address.name, number]);
  useEffect(() => () => (waitingFor.current = null), []);
  useEvent("answered", load);

  const send = (question, delay) => update("match-move", { name: match.name, turn: match.turn, ...question }, delay);
  // A bot thinks during the pause in which the last card is looked at.
  useEffect(() => {
    if (match?.name && !match.asked && !match.result && !waitingFor.current)
      send({}, match.moves.at(-1)?.winner ? 2 * PACE : PACE);
  }, [match]);

  if (!match) return null;
  const begin = h(Begin, { address, match, onBegin: (question) => update("match-new", question) });
  if (!match.name) return layout({ stage: begin });
  const act = (question) => waitingFor.current || send(question);
  const change = (changes) => setMatch((now) => (now.turn === match.turn ? { ...now, ...changes(now) } : now));
  const { name, board, moves, asked, result, hint, guide } = match;
  const score = h(Score, { name, page, finished: match.finished });
  // Once one of the day's deals is over, the first thing to see is how the expert did.
  const isCompared = result && page === "daily";
  const comment = [
    html`<h2>${prose(result ?? (asked ? asked.prompt : msg("A bot is thinking…")))}</h2>`,
    hint ? paragraph(hint.hint) : [paragraph(match.said), paragraph(guide, "soft")],
    isCompared && score,
    result && (match.is_past || !match.is_retry) && h(Errors, { name, number: match.number, act }),
  ];
  return layout({
    kind: "match",
    table: table(match, act, change),
    dock: dock(result ? endButtons(match, act) : moveButtons(match, act, change), comment),
    aside: [
      panel(
        match.title,
        paragraph(match.recap),
        foldout(
          msg("What the words mean"),
          false,
          match.words.map((each) => paragraph(each)),
        ),
      ),
      !isCompared && score,
      moves.length > 0 && panel(msg("Tricks"), trickList({ board, moves, played: moves.length })),
      page === "match" && begin,
    ],
  });
}

function table({ board, moves, asked, seat, result, picked, hint }, act, change) {
  const scene = sceneAfter(board.start, moves);
  const { cards, most, from_pack } = asked || {};
  const options = {
    game: board.game,
    scene: result ? { ...scene, to_play: null } : scene,
    stock: board.stock,
    you: seat,
    turn: scene.score ? undefined : msg("to choose"),
    marks: hint && [{ kind: "lit", cards: hint.cards }],
    pickable: cards,
    picked: most && picked,
    onPick: (card) => (most ? change((now) => ({ picked: toggled(now.picked, card, most) })) : act({ move: card })),
  };
  return cardTable(from_pack ? { ...options, middle: packRows(cards, options) } : options);
}

function moveButtons({ name, asked, picked, is_retry }, act, change) {
  const showHint = (hint) => {
    change((now) => now.turn === hint.turn && { hint });
    announce(spoken(hint.hint));
  };
  const { words = [], least, most } = asked || {};
  return [
    button(msg("Hint"), () => ask("match-hint", { name }).then(showHint, showError), { disabled: !asked }),
    words.map(([label, move]) => button(prose(label), () => act({ move }), { class: "word" })),
    most && button(msg("Done"), () => act({ move: picked }), { class: "primary", disabled: picked.length < least }),
    is_retry && button(msg("Back to the match"), () => act({ take_back: -1 }), { disabled: !asked }),
  ];
}

function endButtons({ address, is_past, is_retry, is_over }, act) {
  const primary = { class: "primary", "data-next": true };
  const back = () => (is_past ? go((now) => ({ ...now, number: null })) : act({ take_back: -1 }));
  return [
    address && link(msg("Review this deal"), linkTo("explore", address)),
    is_past || is_retry
      ? button(msg("Back to the match"), back, primary)
      : !is_over && button(msg("Next deal"), () => act({}), primary),
  ];
}

/** Lists the user's clear errors in a finished deal. He can take each back, and play on from there. */
function Errors({ name, number, act }) {
  const { reply } = useReply("match-errors", { name, number });
  const error = ([turn, text]) =>
    html`<li>${paragraph(text)}${button(msg("Try again"), () => act({ number, take_back: turn }))}</li>`;
  const errors = reply?.errors.length
    ? [html`<ul class="errors">${reply.errors.map(error)}</ul>`, soft(msg("A second try does not change the score."))]
    : soft(reply ? msg("None of your choices was clearly wrong.") : msg("Judging your choices…"));
  return html`<h3>${msg("Your play, estimated from what you could see")}</h3>
    ${errors}<p><a href=${linkTo("coach")}>${msg("See which errors you repeat")}</a></p>`;
}

/** Draws every deal's gains, the latest first. A deal's number is a link to that deal. */
function Score({ name, page, finished }) {
  const { reply } = useReply("match-score", { name, number: finished });
  if (!reply || !finished) return null;
  const { headings, right, line } = reply;
  const linked = ([number, ...gains], at) => [
    at ? h("a", { href: linkTo(page, placeOf(page, name, number)) }, msg("Deal {number}", { number })) : number,
    ...gains,
  ];
  const rows = [...reply.rows].reverse().map(linked);
  const copy = () => navigator.clipboard.writeText(line).then(() => announce(msg("Copied.")), showError);
  return panel(
    msg("The score"),
    line && [html`<p class="shared">${line}</p>`, button(msg("Copy, to share"), copy, { class: "primary" })],
    html`<div class="gains" tabindex="0">${grid(headings, rows, { right, bold: [0] })}</div>`,
  );
}

/** Draws the ways to begin a match, or to take up another. */
function Begin({ address, match, onBegin }) {
  const [strength, setStrength] = useState(address.strength ?? "club");
  // Reading every saved match is slow, so during a match the list waits until it is asked for.
  const [isListing, setListing] = useState(!match.name);
  const { reply } = useReply("match-list", isListing ? { name: match.name } : null);
  const strengths = { beginner: msg("beginner"), club: msg("club player"), expert: msg("expert") };
  const keep = () => ask("match-text", { name: match.name }).then(({ text }) => save("match.json", text), showError);
  const entry = ({ name, time, about }) => {
    const when = new Date(time * 1000).toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    return html`<li><a href=${linkTo("match", { name })}>${when}</a>${soft(about)}</li>`;
  };
  return panel(
    msg("A new match"),
    soft(
      msg(
        "You play against two bots, computer players that see only their own cards. A match is saved after every move.",
      ),
    ),
    fields(menu(msg("The bots"), Object.entries(strengths), strength, setStrength)),
    row(
      button(msg("Start a match"), () => onBegin({ rules: rulesName(address), strength }), {
        class: !match.name && "primary",
      }),
      opener(msg("Open a saved match"), async (file) => onBegin({ text: await small(file).text() })),
      match.name && button(msg("Save to a file"), keep),
      !isListing && button(msg("Your other matches"), () => setListing(true)),
    ),
    reply && html`<ul class="matches">${reply.matches.filter(({ name }) => name !== match.name).map(entry)}</ul>`,
    reply?.damaged.map((warning) => paragraph(warning, "fault")),
  );
}
