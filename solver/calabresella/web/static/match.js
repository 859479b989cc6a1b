// A match against two bots. Python keeps the match, and tells the page only what the user has seen.

import { link, linkTo, readAddress } from "address";
import { ask, showOpeningError } from "api";
import { BACK, paragraph, prose, spoken, toggled } from "cards";
import { button, clearError, dock, fields, grid, layout, menu, panel, row, showError, soft } from "controls";
import { announce, el, pause, redraw, reveal, setAddress } from "dom";
import { opener, save, small } from "files";
import { packMenu, rulesMenu, rulesName, rulesOf } from "menus";
import { PACE, sceneAfter } from "scene";
import { cardTable, packRows } from "table";
import { joined, msg, SEATS, signed } from "text";
import { trickList } from "tricks";

const STRENGTHS = { beginner: msg("beginner"), club: msg("club player"), expert: msg("expert") };

let isHinting = false;
let [match, picked, comments, isAsking] = [{}, [], [], false];
let [name, others, damaged] = [readAddress().name, [], []];

/** Returns the settings for a new match. They are in the URL, since a change of pack reloads the page. */
function chosenSettings() {
  const { rules, strength } = readAddress();
  return { rules: rulesName(rules), strength: Object.hasOwn(STRENGTHS, strength) ? strength : "club" };
}

/** Sends a request and draws its reply. Then it asks for the bots' moves, one at a time. */
async function update(route, question) {
  const before = match;
  isAsking = true;
  const after = await ask(route, question).finally(() => (isAsking = false));
  if (before !== match && route === "match-move") return;
  [match, picked] = [after, []];
  if (after.others) {
    ({ name, others, damaged } = after);
    setAddress(link({ ...readAddress(), name }));
  }
  const isSameDeal = route === "match-move" && before.number === match.number;
  // The table does not show the bids or the exchange, so their comments pile up until the user's turn.
  const addsUp = isSameDeal && !before.asked && before.moves.length < SEATS.length;
  const events = match.events ?? [];
  comments = addsUp ? [...comments, ...events] : events;
  clearError();
  draw();
  announce(spoken(joined([...events, match.result, headline()])));
  if (!match.turn) return;
  if (before.asked || before.result || !before.turn || after.name || (addsUp && match.asked))
    reveal(".dock", ".table");
  if (match.asked || match.result) return;
  await pause(match.moves.at(-1)?.winner ? 2 * PACE : PACE);
  if (match === after) await update("match-move", { name, turn: match.turn });
}

/** Returns the prompt for the user's move, or what he won or lost if the deal is over. */
function headline() {
  if (!match.result) return match.asked?.prompt;
  const [gain] = match.gains.at(-1);
  if (!gain) return null;
  return gain > 0 ? msg("You win {amount}", { amount: gain }) : msg("You lose {amount}", { amount: -gain });
}

const act = (route, question) => update(route, question).catch(showError);
const move = (what) => isAsking || act("match-move", { name, turn: match.turn, move: what });

async function hint() {
  const { turn } = match;
  isHinting = true;
  draw();
  const reply = await ask("match-hint", { name }).catch(showError);
  isHinting = false;
  if (reply && turn === match.turn) {
    comments = [reply.hint];
    announce(spoken(reply.hint));
  }
  draw();
}

function pick(card) {
  const { most } = match.asked;
  if (!most) return move(card);
  picked = toggled(picked, card, most);
  return draw();
}

function table() {
  const { board, moves, asked, seat, result } = match;
  const scene = sceneAfter(board.start, moves);
  const options = {
    game: board.game,
    scene: result ? { ...scene, to_play: null } : scene,
    stock: board.stock,
    bottom: seat,
    remarks: { [seat]: msg("you") },
    turn: scene.score ? undefined : msg("to choose"),
    pickable: asked?.cards,
    picked: asked?.most && picked,
    onPick: pick,
  };
  return cardTable(asked?.from_pack ? { ...options, middle: packRows(asked.cards, options) } : options);
}

/** Draws the table with every card face down, for when no match is open. */
function faceDown() {
  const backs = (count) => Array(count).fill(BACK);
  const hands = Object.fromEntries(SEATS.map((seat) => [seat, backs(12)]));
  return cardTable({ game: rulesOf(chosenSettings()), scene: { hands }, stock: backs(4), bottom: SEATS[0] });
}

function buttons() {
  const { asked, result, address, seat, is_over } = match;
  if (result) {
    const review = () => location.assign(linkTo("explore", { step: "review", ...address, seat }));
    return [
      button(msg("Review this deal"), review, { disabled: !address }),
      button(msg("Next deal"), () => move(), { class: "primary", disabled: is_over, "data-next": true }),
    ];
  }
  return [
    button(msg("Hint"), hint, { disabled: !asked || isHinting }),
    ...(asked?.words ?? []).map(([label, what]) => button(prose(label), () => move(what), { class: "word" })),
    asked?.most &&
      button(msg("Done"), () => move(picked), {
        class: "primary",
        disabled: picked.length < asked.least,
      }),
  ].filter(Boolean);
}

function score() {
  const { gains, score, number, rules, strength, players, recap } = match;
  const rows = [
    ...gains.map((each, at) => [at + 1, ...each.map(signed)]),
    [msg("Total"), ...score.map(signed)].map((text) => el("b", {}, text)),
  ];
  return [
    panel(
      msg("Deal {number}", { number }),
      soft(msg("{rules:cap}. The bots' level: {strength}.", { rules, strength: STRENGTHS[strength] })),
      paragraph(joined(recap)),
    ),
    panel(
      msg("The score"),
      el("div", { class: "calls", tabindex: 0 }, grid([msg("Deal"), ...players], rows.slice(-8))),
    ),
  ];
}

function earlier() {
  const style = { dateStyle: "medium", timeStyle: "short" };
  const entries = others.map((other) => {
    const time = new Date(other.time * 1000).toLocaleString(document.documentElement.lang, style);
    return el("li", {}, el("a", { href: linkTo("match", { name: other.name }) }, time), soft(other.about));
  });
  entries.push(...damaged.map((warning) => el("li", { class: "fault" }, prose(warning))));
  return entries.length > 0 && panel(msg("Your other matches"), el("ul", { class: "games" }, entries));
}

function beginning() {
  function set(changes) {
    setAddress(link({ ...readAddress(), ...changes }));
    draw();
  }
  const chosen = chosenSettings();
  const keep = () => ask("match-text", { name }).then(({ text }) => save("match.json", text), showError);
  return panel(
    msg("A new match"),
    soft(
      match.turn
        ? msg("This one stays saved, as it is after every move.")
        : msg(
            "You play against two bots, which see only their own cards. The match is saved after every move.",
          ),
    ),
    fields(
      rulesMenu(chosen, set),
      packMenu(),
      menu(msg("The bots"), Object.entries(STRENGTHS), chosen.strength, (strength) => set({ strength })),
    ),
    row(
      button(msg("Start a match"), () => act("match-new", chosen), { class: !match.turn && "primary" }),
      opener(msg("Open a saved match"), async (file) => act("match-new", { text: await small(file).text() })),
      match.turn && button(msg("Save to a file"), keep),
    ),
  );
}

function draw() {
  if (!match.turn) return redraw(layout({ lead: [beginning(), earlier()], stage: faceDown() }));
  const { board, moves, result } = match;
  const title = headline() ?? (!result && msg("A bot is thinking…"));
  const comment = [
    paragraph(result ?? (isHinting ? msg("A bot is thinking…") : joined(comments))),
    title && el("h2", {}, prose(title)),
  ];
  const tricks = moves.length > 0 && panel(msg("Tricks"), trickList({ board, moves, played: moves.length }));
  return redraw(
    layout({
      kind: "match",
      stage: [table(), dock(buttons(), comment)],
      aside: [score(), tricks, beginning(), earlier()],
    }),
  );
}

addEventListener("answered", () => isAsking || act("match", { name }));
// If the address names no saved match, the latest one opens, with the error above it.
update("match", { name })
  .catch((error) => act("match", {}).then(() => showError(error)))
  .then(draw)
  .then(showOpeningError);
