// After a game: its record, or one's own hand and the play, which lead to its review.

import { linkTo } from "address";
import { ask, remembered, showOpeningError } from "api";
import { button, clearError, dock, layout, panel, row, showError, soft, textField } from "controls";
import { el, redraw, reveal } from "dom";
import { inBase64, opener, small } from "files";
import { example } from "menus";
import { SeatEntry } from "seat";
import { capital, msg } from "text";

const EXAMPLE = msg("deal: {deal}\nsoloist: second\nplay: {play}", example);
const WHOLE_PLAY = 36;

const pasted = remembered("record", "", "sessionStorage");
const entry = new SeatEntry(draw);
let found = [];

const reviewOf = (address) => linkTo("explore", { step: "review", ...address });

/** Lists the games to choose from, or goes straight to the review of a single game with no warning. */
function offer(games) {
  clearError();
  const [{ address, notes }] = (found = games);
  if (games.length === 1 && address && !notes.length) return location.assign(reviewOf(address));
  draw();
  return reveal(".games li");
}

const read = async (written) => offer((await ask("games", written)).games);

async function settle() {
  const { address, notes } = await ask("settled", entry.question);
  offer([{ label: msg("Your game"), notes, address: { ...address, seat: entry.address.seat } }]);
}

function record() {
  const games = found.map(({ label, address, notes }) =>
    el(
      "li",
      {},
      address ? el("a", { href: reviewOf(address) }, label) : label,
      notes.map((note) => el("p", { class: "fault" }, capital(note))),
    ),
  );
  return panel(
    msg("From a record"),
    textField(msg("Paste one game or several"), pasted.get(), pasted.set, { rows: 5, placeholder: EXAMPLE }),
    row(
      button(msg("Review it"), () => read({ text: pasted.get() }).catch(showError), { class: "primary" }),
      opener(msg("Open a file"), async (file) => read({ file: await inBase64(small(file)) })),
    ),
    games.length > 0 && el("ul", { class: "games" }, games),
  );
}

function draw() {
  const isWhole = entry.cards("play").length === WHOLE_PLAY;
  const review = button(msg("Review my game"), () => settle().catch(showError), {
    class: "primary",
    disabled: !isWhole,
  });
  const about = soft(msg("Your cards and the 36 that were played settle the whole deal."));
  redraw(
    layout({
      lead: [record(), panel(msg("From your own hand"), about, entry.fields())],
      stage: [entry.targets(), entry.table(), dock([...entry.buttons(), review], entry.comment())],
    }),
  );
}

draw();
showOpeningError();
