// The card table that every page shows.

import { BACK, cardLabel, face, ofSuit, PACK, SUITS } from "cards";
import { amount, capital, joined, msg, msg_in, plural, SEATS, seatName } from "text";
import { h, html, useLayoutEffect, useRef, useState } from "ui";

/** On a phone a longer hand than this stands in two rows, so that each card is wide enough to tap. */
const MOST_IN_A_ROW = 8;

/**
 * game       who is soloist, what the cards are worth, what is at stake and which way play goes
 * scene      the hands, the trick and the score. A seat that has no hand in it is not drawn.
 * you        the viewer's seat, or a list of seats. `bottom` is the seat nearest to him.
 * isShort    whether two hands fit side by side on a phone, from the first card on
 * stock      cards to show in the middle instead of a trick, or `middle` for any element
 * turn       the words that mark the seat to play.
 * tags       {card: {text, label, kind}}: a value or a word to show above a card
 * pickable   the cards that are buttons, which call onPick(card)
 * picked     those of them that are raised, where picking is a toggle
 * marks      [{kind, cards, to, label}]: an explanation's marks. `to` is a card that an arrow points at.
 *            The styles give each kind a ring, a shield, light or shade.
 */
export function cardTable(given) {
  const options = { ...given, you: [given.you ?? []].flat() };
  const { game, scene, stock, middle, you, bottom = you[0] ?? game.soloist ?? SEATS[0] } = options;
  const placeOf = placesFrom(bottom, game);
  const seats = SEATS.filter((seat) => scene.hands[seat]);
  const isClosed = (seat) => seat === bottom || scene.hands[seat].every((card) => card === BACK);
  const isShort = options.isShort || seats.every(isClosed);
  return felt(
    options,
    [(options.tags || options.marks) && "tagged", isShort && "short"],
    seats.map((seat) => seatAt(placeOf(seat), seat, options)),
    middle ?? (stock ? stockPile(options) : scene.trick && trickPile(options, placeOf)),
    scene.score && scoreboard(game, scene),
    (game.prize || (scene.score && game.prize === null)) ? prize(game) : null,
  );
}

/** Draws one player's side of the table: the trick, the cards `left` to pick from, and his `hand`. */
export const ownSide = (seat, hand, left, options) =>
  felt(
    options,
    ["own-side"],
    options.scene && trickPile(options, placesFrom(seat, options.game)),
    packRows(left, options),
    html`<div class="seat bottom">${nameplate(msg("Your hand"))}${cardRow(msg("Your hand"), hand, options)}</div>`,
  );

function felt({ marks = [] }, kinds, ...children) {
  const arrows = marks.filter(({ to }) => to).map(({ cards, to }) => [cards[0], to]);
  return html`<div class=${["table", kinds]} role="group" aria-label=${msg("Card table")} onKeyDown=${moveAlongCards}>
    <div class="felt">${children}${arrows.length > 0 && h(Arrows, { arrows })}</div>
  </div>`;
}

/** Draws a curved arrow between each pair of cards, wherever the styles have put them. */
function Arrows({ arrows }) {
  const sheet = useRef();
  const [paths, setPaths] = useState("");
  useLayoutEffect(() => {
    const felt = sheet.current.parentNode;
    function centre(card) {
      const [box, whole] = [felt.querySelector(`[data-card=${card}], [data-played=${card}]`), felt].map((one) => one?.getBoundingClientRect());
      return box && [box.x - whole.x + box.width / 2, box.y - whole.y + box.height / 2];
    }
    const curve = ([[x, y], [toX, toY]]) =>
      `M${x} ${y}Q${(x + toX) / 2 + (toY - y) / 5} ${(y + toY) / 2 - Math.abs(toX - x) / 5} ${toX} ${toY}`;
    const ends = () => arrows.map((pair) => pair.map(centre)).filter((pair) => pair.every(Boolean));
    // An observer also calls at once, so the arrows follow both a new drawing and a new size.
    const observer = new ResizeObserver(() => setPaths(ends().map(curve).join(";")));
    observer.observe(felt);
    return () => observer.disconnect();
  });
  return html`<svg class="arrows" ref=${sheet} aria-hidden="true">
    <marker id="arrowhead" viewBox="0 0 4 4" refX="2.5" refY="2" markerWidth="4" markerHeight="4" orient="auto">
      <path d="M0 0 4 2 0 4Z" />
    </marker>
    ${paths.split(";").filter(Boolean).map((path) => html`<path class="arrow" d=${path} marker-end="url(#arrowhead)" />`)}
  </svg>`;
}

const nameplate = (name, ...more) => html`<p class="nameplate"><b>${name}</b>${more}</p>`;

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

export const legendEntry = (kind, sample, text) => html`<span><span class=${kind}>${sample}</span> ${text}</span>`;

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
  return html`<p class="legend">${entries}${more}</p>`;
}

/** Draws a row of cards, in which a null leaves a gap. */
function cardRow(label, cards, options) {
  const endsSuit = (at) => at + 1 < cards.length && cards[at]?.[0] !== cards[at + 1]?.[0];
  const columns = Math.ceil(cards.length / 2);
  const slots = cards.map((card, at) => slot(card, at, [endsSuit(at) && "ends-suit", at >= columns && "lower"], options));
  const kinds = ["hand", cards.length > MOST_IN_A_ROW && "long"];
  return html`<div class=${kinds} style=${{ "--columns": columns }} role="group" aria-label=${label}>${slots}</div>`;
}

/** Draws the pack to pick from. A card that is not in `left` leaves a gap, so the others do not move. */
export function packRows(left, options) {
  const suitRow = (suit) => ofSuit(PACK, suit).map((card) => (left.includes(card) ? card : null));
  return html`<div class="pack">${SUITS.map((suit) => cardRow(msg("The pack"), suitRow(suit), options))}</div>`;
}

/** Runs a change that takes a card from the pack, and keeps the keyboard's focus in the pack. */
export function stayingInPack(change) {
  const inPack = () => [...document.querySelectorAll(".pack button")];
  const place = inPack().indexOf(document.activeElement);
  // The neighbour takes the focus first, because the card goes only when the page is next drawn.
  if (place >= 0) (inPack()[place + 1] ?? inPack()[place - 1])?.focus({ preventScroll: true });
  change();
}

function moveAlongCards(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const cards = [...event.currentTarget.querySelectorAll("button.slot")];
  if (!step || event.altKey || event.metaKey || !cards.includes(event.target)) return;
  event.preventDefault();
  cards.at((cards.indexOf(event.target) + step) % cards.length).focus();
}

function seatAt(place, seat, options) {
  const { game, scene, you, turn = msg("to play") } = options;
  const [toPlay, player, hand] = [scene.to_play === seat, seatName(seat, game), scene.hands[seat]];
  const side = seat === game.soloist ? msg_in("role", "soloist") : msg_in("role", "ally");
  const label = scene.isOver
    ? msg("{player:cap}'s cards, all played", { player })
    : msg("{player:cap}'s hand", { player });
  const unseen = hand.filter((card) => card === BACK).length;
  const count = unseen && plural("{count} card unseen", "{count} cards unseen", unseen);
  const kinds = ["seat", place, toPlay && "to-play", scene.isOver && "over", unseen > 0 && "closed"];
  const about = [
    you.includes(seat) && player !== msg("you") && html`<span class="you">${msg("you")}</span>`,
    html`<span class="role">${game.soloist && side}${scene.isOver && html`<span class="held"> · ${msg("held these")}</span>`}</span>`,
    toPlay && html`<span class="turn">${turn}</span>`,
  ];
  return html`<div key=${seat} class=${kinds} data-seat=${seat}>
    ${nameplate(capital(player), about)}${cardRow(joined([label, count], ", "), hand, options)}
  </div>`;
}

/** Returns what is drawn on a card, wherever it lies: its classes, its spoken name and its picture. */
function dressed(card, { game, tags = {}, marks = [] }) {
  const [tag, own] = [tags[card], marks.filter(({ cards }) => cards.includes(card))];
  const labels = own.filter(({ cards, label }) => label && cards[0] === card).map(({ label }) => label);
  return {
    kinds: [tag?.kind, ...own.map(({ kind }) => kind)],
    label: joined([cardLabel(card, game), tag?.label, ...own.map(({ label }) => label)], "; "),
    drawing: [
      tag && html`<span class=${["tag", tag.kind]}>${tag.text}</span>`,
      labels.length > 0 && html`<span class="mark-label">${labels.join(" · ")}</span>`,
      face(card, game.points[card]),
    ],
  };
}

function slot(card, at, kind, options) {
  if (!card || card === BACK) return html`<span key=${at} class=${["slot", kind]}>${card && face(card)}</span>`;
  const { pickable, picked, onPick } = options;
  const { kinds, label, drawing } = dressed(card, options);
  const common = { key: card, class: ["slot", kind, kinds], "data-card": card, "aria-label": label };
  if (!pickable?.includes(card)) return h("span", { ...common, role: "img" }, drawing);
  const control = { type: "button", "data-next": true, "aria-pressed": picked ? picked.includes(card) : null };
  return h("button", { ...common, ...control, onClick: () => onPick(card) }, drawing);
}

function trickPile(options, placeOf) {
  const { game, scene } = options;
  const cards = scene.trick.map(({ seat, card }, at) => {
    const [wins, player] = [seat === scene.winner, seatName(seat, game)];
    const remark = wins ? msg("wins") : at === 0 && !scene.winner && msg("led");
    const { kinds, label, drawing } = dressed(card, options);
    const named = { role: "img", "aria-label": joined([`${player}: ${label}`, remark], ", ") };
    return html`<span key=${card} class=${["played", placeOf(seat), wins && "wins", kinds]} data-played=${card} ...${named}>
      ${drawing}
      <span class="caption"><span>${player}</span>${remark && html`<span>${remark}</span>`}</span>
    </span>`;
  });
  return html`<div class="trick" role="group" aria-label=${msg("The trick")}>${cards}</div>`;
}

const stockPile = (options) =>
  html`<div class="stock">${cardRow(msg("The stock"), options.stock, options)}${nameplate(msg("Stock"))}</div>`;

/** Draws a named number of points with its unit, such as "5 thirds". A null is a number that is not known. */
function figure(name, number, game, remark) {
  const unit = amount(number ?? 0, game).replace(/\d+/, "");
  return html`<div>
    <dt>${name}</dt>
    <dd><b>${number ?? "?"}</b>${unit}${remark && html`<small>${remark}</small>`}</dd>
  </div>`;
}

function scoreboard(game, { score: [soloist, allies], isOver }) {
  const count = game.target - soloist;
  const lacks = isOver ? msg("{count} short", { count }) : plural("{count} to go", "{count} to go", count);
  const needs = Number.isInteger(game.target) && (count <= 0 ? msg("has enough") : lacks);
  return html`<dl class="score">${figure(msg("Soloist"), soloist, game, needs)}${figure(msg("Allies"), allies, game)}</dl>`;
}

/** An ally has not seen the discard, so he does not know the prize. */
function prize(game) {
  const remark = game.prize === null ? msg("discard unseen") : msg("plus its cards");
  return html`<dl class="prize">${figure(msg("Last trick"), game.prize, game, remark)}</dl>`;
}
