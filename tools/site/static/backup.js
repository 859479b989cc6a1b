// The backup of progress and matches: saving it, loading it, and offering it when it is needed.

import { button, row, showError } from "controls";
import { el } from "dom";
import { inBase64, opener, save } from "files";
import { msg } from "text";

const KEY = `calabresella backup ${new URL(".", location.href).pathname}`;
const MILLISECONDS_OF_QUIET = 24 * 60 * 60 * 1000;
const MOST_MEBIBYTES = 64;

/** When he last `saved` a backup, and when he last `answered` the offer in either way. */
function lastTimes() {
  try {
    return { saved: 0, answered: 0, ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {
    return { saved: 0, answered: 0 };
  }
}

let hasAnswered = false;

function answerOffer(times) {
  hasAnswered = true;
  document.querySelector(".backup-offer")?.remove();
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...lastTimes(), ...times, answered: Date.now() }));
  } catch {
    // The offer then comes again on the next page.
  }
}

async function saveBackup(send) {
  const { name, base64 } = await send("save-backup", {});
  save(name, Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
  answerOffer({ saved: Date.now() });
}

async function loadBackup(send, file) {
  if (file.size > MOST_MEBIBYTES * 2 ** 20)
    throw new Error(msg("{name} is too large: the limit is {size} MiB.", { name: file.name, size: MOST_MEBIBYTES }));
  const base64 = await inBase64(file);
  const { question } = await send("load-backup", { base64 });
  if (question) {
    if (!confirm(question)) return;
    await send("load-backup", { base64, replace: true });
  }
  answerOffer({});
  // Where nothing is stored, a reload would lose what was just loaded.
  if (!document.querySelector(".unkept")) location.reload();
}

const saveButton = (send) => button(msg("Save a backup"), () => saveBackup(send).catch(showError));

export const backupControls = (send) => [
  saveButton(send),
  opener(msg("Load a backup"), (file) => loadBackup(send, file)),
];

let [persistence, isOpening] = [null, true];
for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => (isOpening = false), true);

/** Hears of the stored files after each question. Their latest change was at the time `changed`. */
export async function protect(send, { kept, changed }) {
  const wasOpening = isOpening;
  isOpening = false;
  if (!kept || !changed) return;
  // Firefox puts this request to the player, so it waits until he has something to lose.
  persistence ??= navigator.storage?.persist?.().then(
    (isGranted) => isGranted && document.querySelector(".backup-offer")?.remove(),
    () => {},
  );
  if (await navigator.storage?.persisted?.()) return;
  const { saved, answered } = lastTimes();
  const isDue = !hasAnswered && changed > saved && Date.now() > answered + MILLISECONDS_OF_QUIET;
  if (!isDue || document.querySelector(".backup-offer")) return;
  const offer = el(
    "aside",
    { class: "backup-offer screen-only", "aria-label": msg("Backup") },
    el("p", {}, msg("This browser may erase your progress and matches, for example after a week without a visit.")),
    row(
      saveButton(send),
      button(msg("Not now"), () => answerOffer({})),
    ),
  );
  // Once he has begun to play it goes below the page, so that no card moves under his finger.
  if (wasOpening) document.querySelector("main").before(offer);
  else document.querySelector("main").after(offer);
}
