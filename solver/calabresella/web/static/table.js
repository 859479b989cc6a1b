// The card table that every page shows.

import { BACK, cardLabel, face, ofSuit, PACK, SUITS } from "cards";
import { el } from "dom";
import { capital, joined, msg, msg_in, plural, seatName, SEATS } from "text";

/**
 * game      who is soloist, what the cards are worth, what is at stake and which way play goes
 * scene     the hands, the trick and the score
 * bottom    the seat nearest the viewer
 * isShort   whether two hands fit side by side on a phone, from the first card on
 * stock     cards to show in the middle instead of a trick, or `middle` for any element
 * turn      the words that mark the seat to play
 * tags      {card: {text, label, kind}}: a value or a word to show above a card
 * pickable  the cards that are buttons, which call onPick(card)
 * picked    those of them that are raised, where picking is a toggle
 */
export function cardTable(options) {
  const { game, scene, stock, middle, bottom = game.soloist } = options;
  const placeOf = placesFrom(bottom, game);
  return felt(
    [options.tags && "tagged", options.isShort && "short"],
    SEATS.map((seat) => seatAt(placeOf(seat), seat, options)),
    middle ?? (stock ? stockPile(options) : trickPile(options, placeOf)),
    scene.score && [scoreboard(game, scene), prize(game)],
  );
}

/** Draws one player's side of the table: the trick, the cards `left` to pick from, and his `hand`. */
export const ownSide = (seat, hand, left, options) =>
  felt(
    ["own-side"],
    options.scene && trickPile(options, placesFrom(seat, options.game)),
    packRows(left, options),
    el(
      "div",
      { class: "seat bottom" },
      nameplate(msg("Your hand")),
      cardRow(msg("Your hand"), hand, options),
    ),
  );

function felt(kinds, ...children) {
  const group = { role: "group", "aria-label": msg("Card table"), onkeydown: moveAlongCards };
  return el("div", { class: ["table", ...kinds], ...group }, el("div", { class: "felt" }, children));
}

const nameplate = (name, ...more) => el("p", { class: "nameplate" }, el("b", {}, name), more);

function placesFrom(bottom, { anticlockwise }) {
  const places = anticlockwise ? ["bottom", "right", "left"] : ["bottom", "left", "right"];
  return (seat) => places[(SEATS.indexOf(seat) - SEATS.indexOf(bottom) + 3) % 3];
}

/** Returns tags for the values of the legal cards. In a review, the card that was `played` is ringed. */
export function valueTags(values, played) {
  const tags = Object.entries(values).map(([card, { points, best }]) => {
    const value = best
      ? msg("best, the soloist makes {points}", { points })
      : msg("the soloist makes {points}", { points });
    const kind = joined([best && "best", card === played && "chosen"]);
    return [card, { text: points, kind, label: joined([value, card === played && msg("played")], "; ") }];
  });
  return Object.fromEntries(tags);
}

/** Returns tags that say what an exchange does with each card. */
export function exchangeTags({ call, give, discard = [] }) {
  const word = (text, label) => ({ text, label, kind: "word" });
  return Object.fromEntries([
    ...(call ? [[call, word(msg_in("tag", "call"), msg("called"))]] : []),
    ...(give ? [[give, word(msg_in("tag", "give"), msg("given"))]] : []),
    ...discard.map((card) => [card, word(msg_in("tag", "out"), msg("discarded"))]),
  ]);
}

export const legendEntry = (kind, sample, text) =>
  el("span", {}, el("span", { class: kind }, sample), " ", text);

export function legend({ unit }, ...more) {
  const [final, own] =
    unit === "third"
      ? [msg("the soloist's final thirds after this card"), msg("the card's own thirds")]
      : [msg("the soloist's final points after this card"), msg("the card's own points")];
  const entries = [
    legendEntry("tag", 17, final),
    legendEntry("tag best", 21, msg("a best card")),
    legendEntry("points", 3, own),
  ];
  return el("p", { class: "legend" }, entries, more);
}

/** Draws a row of cards, in which a null leaves a gap. */
function cardRow(label, cards, options) {
  const slots = cards.map((card) => (card ? slot(card, options) : el("span", { class: "slot" })));
  for (const [at, card] of cards.slice(0, -1).entries()) {
    slots[at].classList.toggle("ends-suit", card?.[0] !== cards[at + 1]?.[0]);
  }
  return el("div", { class: "hand", role: "group", "aria-label": label }, slots);
}

/** Draws the pack to pick from. A card that is not in `left` leaves a gap, so the others do not move. */
export function packRows(left, options) {
  const suitRow = (suit) => ofSuit(PACK, suit).map((card) => (left.includes(card) ? card : null));
  return el(
    "div",
    { class: "pack" },
    SUITS.map((suit) => cardRow(msg("The pack"), suitRow(suit), options)),
  );
}

/** Runs a change that takes a card from the pack, and keeps the keyboard's focus in the pack. */
export function stayingInPack(change) {
  const inPack = () => [...document.querySelectorAll(".pack button")];
  const place = inPack().indexOf(document.activeElement);
  change();
  if (place >= 0) (inPack()[place] ?? inPack().at(-1))?.focus({ preventScroll: true });
}

function moveAlongCards(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const cards = [...event.currentTarget.querySelectorAll("button.slot")];
  if (!step || event.altKey || event.metaKey || !cards.includes(event.target)) return;
  event.preventDefault();
  cards.at((cards.indexOf(event.target) + step) % cards.length).focus();
}

function seatAt(place, seat, options) {
  const { game, scene, turn = msg("to play") } = options;
  const [toPlay, player, hand] = [scene.to_play === seat, seatName(seat, game), scene.hands[seat]];
  const side = seat === game.soloist ? msg_in("role", "soloist") : msg_in("role", "ally");
  const role = joined([game.soloist && side, options.remarks?.[seat]], " · ");
  const label = scene.isOver
    ? msg("{player:cap}'s cards, all played", { player })
    : msg("{player:cap}'s hand", { player });
  const unseen = hand.filter((card) => card === BACK).length;
  const kinds = ["seat", place, toPlay && "to-play", scene.isOver && "over", unseen && "closed"];
  const held = scene.isOver && el("span", { class: "held" }, " · ", msg("held these"));
  const about = el("span", { class: "role" }, role, held);
  const count = unseen && plural("{count} card unseen", "{count} cards unseen", unseen);
  return el(
    "div",
    { class: kinds, "data-key": seat },
    nameplate(capital(player), about, toPlay && el("span", { class: "turn" }, turn)),
    cardRow(joined([label, count], ", "), hand, options),
  );
}

function slot(card, { game, tags = {}, pickable = [], picked, onPick }) {
  if (card === BACK) return el("span", { class: "slot" }, face(card));
  const tag = tags[card];
  const label = joined([cardLabel(card, game), tag?.label], "; ");
  const common = { class: "slot", "data-key": card, "data-card": card, "aria-label": label };
  const drawing = [tag && el("span", { class: ["tag", tag.kind] }, tag.text), face(card, game.points[card])];
  if (!pickable.includes(card)) return el("span", { ...common, role: "img" }, drawing);
  const control = {
    type: "button",
    "data-next": true,
    "aria-pressed": picked && String(picked.includes(card)),
  };
  return el("button", { ...common, ...control, onclick: () => onPick(card) }, drawing);
}

function trickPile({ game, scene }, placeOf) {
  const cards = scene.trick.map(({ seat, card }, at) => {
    const [wins, player] = [seat === scene.winner, seatName(seat, game)];
    const remark = wins ? msg("wins") : at === 0 && !scene.winner && msg("led");
    const label = joined([`${player}: ${cardLabel(card, game)}`, remark], ", ");
    return el(
      "span",
      {
        class: ["played", placeOf(seat), wins && "wins"],
        "data-key": card,
        role: "img",
        "aria-label": label,
      },
      face(card, game.points[card]),
      el("span", { class: "caption" }, el("span", {}, player), remark && el("span", {}, remark)),
    );
  });
  return el("div", { class: "trick", role: "group", "aria-label": msg("The trick") }, cards);
}

const stockPile = (options) =>
  el("div", { class: "stock" }, cardRow(msg("The stock"), options.stock, options), nameplate(msg("Stock")));

const figure = (name, number, remark) =>
  el("div", {}, el("dt", {}, name), el("dd", {}, number, remark && el("small", {}, remark)));

function scoreboard(game, { score: [soloist, allies], isOver }) {
  const count = game.target - soloist;
  const lacks = isOver ? msg("{count} short", { count }) : msg("needs {count} more", { count });
  const needs = game.target !== null && (count <= 0 ? msg("has enough") : lacks);
  return el("dl", { class: "score" }, figure(msg("Soloist"), soloist, needs), figure(msg("Allies"), allies));
}

/** An ally has not seen the discard, so he does not know the prize. */
const prize = (game) =>
  el("dl", { class: "prize" }, figure(msg("Last trick"), game.prize ?? "?", msg("plus its cards")));
