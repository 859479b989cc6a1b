// The front page: what this is, and the ways into it.

import { face } from "cards";
import { link } from "controls";
import { linkTo } from "router";
import { msg } from "text";
import { html } from "ui";

const FAN = ["S3", "C2", "DA", "HK", "SQ"];

const door = (page, card, title, text) => html`<li>
  <a href=${linkTo(page)}>${face(card)}<h3>${title}</h3><p>${text}</p></a>
</li>`;

export default function Home() {
  return html`
    <section class="welcome">
      <div class="fan">${FAN.map((card) => face(card))}</div>
      <div class="column">
        <h2>${msg("An old Italian card game for three")}</h2>
        <p>${msg("Calabresella, or Terziglio, sets one player against the other two. Learn it here from the first card, and play a match, which is a series of games, against the computer.")}</p>
        <div class="row">
          ${link(msg("Learn to play"), linkTo("learn"), { class: "primary" })}
          ${link(msg("Play a match"), linkTo("match"))}
        </div>
      </div>
    </section>
    <ul class="doors">
      ${door("daily", "D7", msg("Today's deals"), msg("Five deals, or games, with the same cards for everyone, new every day."))}
      ${door("train", "CQ", msg("Puzzles"), msg("Find the winning card, and see why it wins."))}
      ${door("coach", "SK", msg("Coach"), msg("See what to practise, from the games that you have played."))}
      ${door("explore", "HA", msg("Explore"), msg("Lay out any cards, and see the best way to play them."))}
      ${door("game", "CJ", msg("After a game"), msg("Enter a game that you played, and find its mistakes."))}
      ${door("advice", "D3", msg("Advice"), msg("Show your own cards, and ask what to do."))}
    </ul>
  `;
}
