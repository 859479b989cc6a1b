// Advice from one's own hand: on the bid, the exchange or the next card.

import { useSearch } from "api";
import { drawBlocks } from "blocks";
import { spoken } from "cards";
import { button, dock, layout, menu, panel, row, searchStatus } from "controls";
import { partBar, partButtons, playPanel, promptOf, SeatForm, seatTable, sceneOf } from "seat";
import { rulesOf, start } from "settings";
import { only, useGame } from "state";
import { msg, msg_in, SEATS, seatName } from "text";
import { announce, h, html, reveal, useEffect, useState } from "ui";

/** In the old games the first to play is the soloist, so only with contracts can anyone have bid before. */
const earlierSeats = ({ address, topic }) =>
  topic === "bid" && rulesOf(address).has_contracts ? SEATS.slice(0, SEATS.indexOf(address.seat)) : [];

/** Returns the route and the question for what has been entered, or null if more is needed. */
function questionOf(state) {
  const { address, topic, parts, moves, at } = state;
  const isReady = topic === "card" ? sceneOf(state)?.to_play === address.seat : Object.values(parts).every(Boolean);
  const auction = earlierSeats(state).map((seat) => address[`${seat}-said`] ?? "pass");
  const told = {
    ...address,
    auction: auction.join(" "),
    play: moves
      ?.slice(0, at)
      .map((move) => move.card)
      .join(" "),
  };
  const keys = ["rules", "contract", "seat", "soloist", "auction", ...Object.keys(parts)];
  return isReady ? [`${topic}-advice`, only(told, keys)] : null;
}

export default function Advice({ address }) {
  const entry = useGame("entry", { about: "bid", ...address });
  const { state, set } = entry;
  const question = state && questionOf(state);
  // Advice is shown only while it is for what is entered, so none outlives a change of cards or topic.
  const [asked, setAsked] = useState(null);
  const isAsked = question && JSON.stringify(question) === asked;
  const search = useSearch(...(isAsked ? question : [null, null]));
  const { blocks, awaits_stock: plan } = search.reply ?? {};
  useEffect(() => {
    if (blocks) announce(spoken(blocks.find((block) => block.kind === "verdict")?.text ?? ""));
    reveal(".advice", ".advice .goal");
  }, [isAsked, blocks]);
  if (!state) return null;

  const topics = { bid: msg("The bid"), exchange: msg("The exchange"), card: msg("The next card") };
  const tabs = Object.entries(topics).map(([about, name]) =>
    button(name, () => set({ about, part: null }), { "aria-pressed": String(about === state.topic) }),
  );
  const bids = [["pass", msg_in("bid", "pass")], ...start.contracts];
  const said = earlierSeats(state).map((seat) => {
    const [key, label] = [`${seat}-said`, msg("{seat:cap} said", { seat: seatName(seat) })];
    return menu(label, bids, state.address[key], (bid) => set({ [key]: bid }));
  });
  const goOn = plan && row(button(msg("Enter the stock"), () => set({ about: "exchange", part: null, ...plan })));
  const answer = isAsked && panel(msg("The advice"), searchStatus(search), drawBlocks(blocks), goOn);
  const askIt = () => setAsked(JSON.stringify(question));
  const advise = button(msg("Advise me"), askIt, { class: "primary", disabled: !question });
  const prompt = question && state.topic !== "card" ? msg("That is all that the advice needs.") : promptOf(state);
  return layout({
    kind: "entering",
    lead: [html`<div class="targets" role="group" aria-label=${msg("Advice on")}>${tabs}</div>`, partBar(entry)],
    table: seatTable(entry),
    dock: dock([partButtons(entry), advise], html`<p role="status">${prompt}</p>`),
    aside: [answer && html`<div class="advice">${answer}</div>`, h(SeatForm, entry, said), playPanel(entry)],
  });
}
