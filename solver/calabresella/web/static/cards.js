// One card: its face, its name for screen readers, and its short form in a sentence.

import { pageData, settings } from "settings";
import { amount, joined } from "text";
import { html } from "ui";

const [allNames] = pageData("cards");
const names = () => allNames[settings.pack][settings.lang];
const SIGNS = "♠♥♦♣";
const CARD = `[${SIGNS}][32AKQJ7654]`;
/** Matches up to four cards in a row, such as a trick or a discard, which must stay on one line. */
const CARDS_TOGETHER = new RegExp(`(${CARD}(?: ${CARD}){0,3})`);

export const SUITS = [..."SHDC"];
/** The forty cards in playing order. */
export const PACK = Object.keys(names());
/** Stands for a card that the viewer cannot see. */
export const BACK = "?";

export const sorted = (cards) => PACK.filter((card) => cards.includes(card));
export const ofSuit = (cards, suit) => cards.filter((card) => card[0] === suit);

/** Returns `cards` with this card added, or removed if it is there. A card beyond `most` replaces the last. */
export const toggled = (cards, card, most) =>
  cards.includes(card) ? cards.filter((other) => other !== card) : [...cards.slice(0, most - 1), card];

export const cardName = (card) => names()[card].name;

/** Returns a hand as it is typed in the page's pack, with dots between the suits. */
export const dotted = (hand) =>
  SUITS.map((suit) =>
    ofSuit(sorted(hand), suit)
      .map((card) => names()[card].rank)
      .join(""),
  ).join(".");

/** Returns cards written as ♠3, which is how a message holds them until `prose` draws them. */
export const symbols = (...cards) => cards.map(([suit, rank]) => SIGNS[SUITS.indexOf(suit)] + rank).join(" ");
const fromSymbol = ([sign, rank]) => SUITS[SIGNS.indexOf(sign)] + rank;

export const cardLabel = (card, game) =>
  joined([cardName(card), game.points[card] && amount(game.points[card], game)], ", ");

export function face(card, points) {
  if (card === BACK) return html`<span class="card back" />`;
  return html`<span class="card" aria-hidden="true">
    <svg viewBox="0 0 100 150"><use href="#${card}" /></svg>
    ${points > 0 && html`<span class="points">${points}</span>`}
  </span>`;
}

export const chip = (card) => html`<span class="chip suit-${card[0]}" role="img" aria-label=${cardName(card)}>
  <svg viewBox="-13 -13 26 26" aria-hidden="true"><use href="#index-${card[0]}" /></svg>
  ${names()[card].rank}
</span>`;

export const chips = (cards) => cards.flatMap((card, at) => [at > 0 && " ", chip(card)]);

export const together = (cards) => html`<span class="together">${chips(cards)}</span>`;

/** Returns a message as nodes, with each of its cards (♠3) drawn in the page's pack. */
export const prose = (text) =>
  text.split(CARDS_TOGETHER).map((part, at) => (at % 2 ? together(part.split(" ").map(fromSymbol)) : part));

export const paragraph = (text, kind) => text && html`<p class=${kind}>${prose(text)}</p>`;

/** Draws a long message, making a paragraph of each of its lines. */
export const passage = (text) =>
  html`<div class="passage">${text.split("\n").map((line) => paragraph(line))}</div>`;

/** Returns a message with its cards named in words, for a screen reader. */
export const spoken = (text) => text.replace(new RegExp(CARD, "g"), (symbol) => cardName(fromSymbol(symbol)));
