// What the course and the trainer share: fetching a puzzle, and reporting the learner's answers, hints
// and give-ups to Python, which records them in his progress.

import { readAddress } from "address";
import { ask, remembered, showOpeningError } from "api";
import { showError } from "controls";
import { msg } from "text";

/** The hints and solutions that the learner has seen, each stored until Python has recorded it. */
const outbox = remembered("unsent", []);
const listeners = new Map();
let [sending, asking] = [Promise.resolve(), null];

/** Sends the hints and solutions not yet recorded. This must succeed before any other puzzle request. */
function flush() {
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

/** Asks for a puzzle or a lesson. Returns null if the page has asked for another meanwhile. */
export async function askLatest(route, question) {
  const own = (asking = {});
  const reply = await flush().then(() => ask(route, question));
  return own === asking ? reply : null;
}

/** Shows the page's address, now and after Back. For a faulty one it shows the next puzzle and the error. */
export function followAddress(show) {
  const showAddress = () =>
    show(readAddress(), "replaceState").catch(async (error) => {
      if (error.name !== "NoAnswer") await show({ pack: readAddress().pack }, "replaceState").catch(() => {});
      showError(error);
    });
  addEventListener("popstate", showAddress);
  showAddress().then(showOpeningError);
}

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
