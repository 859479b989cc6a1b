// After a game: one's own hand and the play, or its record, which lead to its review.

import { ask } from "api";
import { button, clearError, dock, layout, panel, row, showError, textField } from "controls";
import { inBase64, opener, small } from "files";
import { example } from "menus";
import { go, linkTo } from "router";
import { partBar, partButtons, playPanel, promptOf, SeatForm, seatTable } from "seat";
import { remembered } from "settings";
import { useGame } from "state";
import { capital, msg } from "text";
import { h, html, reveal, useEffect, useState } from "ui";

const pasted = remembered("record", "", "sessionStorage");

export default function AfterAGame({ address }) {
  const entry = useGame("entry", address);
  const [[text, setText], [games, setGames]] = [useState(pasted.get), useState([])];
  useEffect(() => pasted.set(text), [text]);
  useEffect(() => reveal(".games li"), [games]);
  if (!entry.state) return null;

  /** Lists the games to choose from, or goes straight to the review of a single game with no warning. */
  async function offer(route, question) {
    const { games } = await ask(route, question);
    const [{ address, notes }] = games;
    clearError();
    if (games.length === 1 && address && !notes.length) go(address, { page: "explore" });
    else setGames(games);
  }
  const listed = games.map(
    ({ label, address, notes }) => html`<li>
      ${address ? h("a", { href: linkTo("explore", address) }, label) : label}
      ${notes.map((note) => h("p", { class: "fault" }, capital(note)))}
    </li>`,
  );
  const placeholder = msg("deal: {deal}\nsoloist: second\nplay: {play}", example());
  const record = panel(
    msg("Or from a record"),
    textField(msg("Paste one game or several"), text, setText, { rows: 4, placeholder }),
    row(
      button(msg("Review it"), () => offer("games", { text }).catch(showError)),
      opener(msg("Open a file"), async (file) => offer("games", { file: await inBase64(small(file)) })),
    ),
    games.length > 0 && html`<ul class="games">${listed}</ul>`,
  );
  const { state, update } = entry;
  const label = state.parts.play || !state.may_review ? msg("Review my game") : msg("The rest was thrown in");
  const review = button(label, () => update((now) => offer("settled", now.address)), {
    class: state.parts.play && "primary",
    disabled: !state.may_review,
  });
  return layout({
    kind: "entering",
    lead: partBar(entry),
    table: seatTable(entry),
    dock: dock([partButtons(entry), state.part === "play" && review], html`<p role="status">${promptOf(state)}</p>`),
    aside: [playPanel(entry), h(SeatForm, entry), record],
  });
}
