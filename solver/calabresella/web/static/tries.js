// A learner's try at a puzzle, as the service must hear of it.

import { ask, remembered } from "api";
import { showError } from "controls";
import { msg } from "text";

/** Hints and solutions that were seen. Each stays here until the service has heard of it. */
const outbox = remembered("unsent", []);
const listeners = new Map();
let sending = Promise.resolve();

/** Nothing else about a puzzle may be asked before this has succeeded. */
export function flush() {
  async function sendAll() {
    const [first] = outbox.get();
    if (!first) return;
    const answer = await ask(first.route, { id: first.id }, { keepalive: true }).catch((error) => {
      if (["NoAnswer", "NoToken"].includes(error.name)) throw error;
    });
    outbox.set(outbox.get().filter(({ route, id }) => route !== first.route || id !== first.id));
    listeners.get(first.id)?.(answer);
    return sendAll();
  }
  return (sending = sending.catch(() => {}).then(sendAll));
}

function post(route, id) {
  outbox.set([...outbox.get(), { route, id }]);
  return flush();
}

addEventListener("answered", () => flush().catch(showError));

/** The source for a `PuzzleView`. `onStats` is told when a try has been stored. */
export function tryAt(id, onStats) {
  let hinted = false;
  function noted(reply) {
    if (!reply?.stats) return reply;
    source.finished = true;
    source.remark = !reply.counted && msg("This try did not count: only the first does.");
    onStats(reply.stats);
    return reply;
  }
  const source = {
    id,
    answer: (answers) =>
      flush()
        .then(() => ask("answer", { id, answers, hinted }))
        .then(noted),
    hint() {
      if (!hinted) post("hint", id).catch(showError);
      hinted = true;
    },
    giveUp() {
      Object.assign(source, { finished: true, remark: null });
      post("give-up", id).catch(showError);
    },
    // A hint counts even so, or he could read the card, come back and solve it unaided.
    leave: () => hinted && !source.finished && post("leave-hinted", id).catch(showError),
  };
  listeners.set(id, noted);
  return source;
}
