// Reporting a learner's answers, hints and give-ups to Python, which records them in his progress.

import { ask, remembered } from "api";
import { showError } from "controls";
import { msg } from "text";

/** The hints and solutions that the learner has seen, each stored until Python has recorded it. */
const outbox = remembered("unsent", []);
const listeners = new Map();
let sending = Promise.resolve();

/** Sends the hints and solutions not yet recorded. This must succeed before any other puzzle request. */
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

/** Returns the `source` of a `PuzzleView`. `onStats` is called when an attempt has been recorded. */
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
    // A hint counts even if he leaves, or he could read it, come back and seem to solve the puzzle unaided.
    leave: () => hinted && !source.finished && post("leave-hinted", id).catch(showError),
  };
  listeners.set(id, noted);
  return source;
}
