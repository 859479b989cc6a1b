// What the site adds to the application: how far Python has loaded, what the browser refuses, and backups.

import { button, row, showError, soft } from "controls";
import { inBase64, opener, save, small } from "files";
import { remembered, settings } from "settings";
import { capital, msg } from "text";
import { html, useEffect, useState } from "ui";

const MILLISECONDS_OF_QUIET = 24 * 60 * 60 * 1000;
const MOST_MEBIBYTES = 64;

/** When he last `saved` a backup, and when he last `answered` the offer of one in either way. */
const lastTimes = remembered(`backup ${new URL(".", location.href).pathname}`, {});

/** Returns whether the browser may erase the site's storage. It is asked not to once there is something to lose. */
function useRisk(hasFiles) {
  const [isAtRisk, setAtRisk] = useState(false);
  useEffect(() => {
    if (!hasFiles) return;
    // Firefox puts the request to the player, who may take his time, so the offer does not wait for it.
    const note = (isPersistent) => setAtRisk(!isPersistent);
    Promise.resolve(navigator.storage?.persisted?.())
      .then((isPersistent) => note(isPersistent) || isPersistent || navigator.storage?.persist?.())
      .then(note, () => {});
  }, [hasFiles]);
  return isAtRisk;
}

export function SiteFooter({ loaded = 0, ready, failure, files, send }) {
  const [times, setTimes] = useState({ saved: 0, answered: 0, ...lastTimes.get() });
  const isAtRisk = useRisk(Boolean(files?.kept && files.changed));

  const ask = (route, question) => send(route, question, { settings: { lang: settings.lang } });

  function answerOffer(changes) {
    lastTimes.set({ ...times, ...changes, answered: Date.now() });
    setTimes(lastTimes.get());
  }

  async function saveBackup() {
    const { name, base64 } = await ask("save-backup", {});
    save(name, Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
    answerOffer({ saved: Date.now() });
  }

  async function loadBackup(file) {
    const base64 = await inBase64(small(file, MOST_MEBIBYTES));
    const { question } = await ask("load-backup", { base64 });
    if (question) {
      if (!confirm(question)) return;
      await ask("load-backup", { base64, replace: true });
    }
    answerOffer({});
    // Where nothing is stored, a reload would lose what was just loaded.
    if (!document.querySelector(".unkept")) location.reload();
  }

  const saveButton = () => button(msg("Save a backup"), () => saveBackup().catch(showError));
  // On a home screen there is no address bar to copy from.
  const share = () => navigator.share({ url: location.href }).catch(() => {});
  const isDue = isAtRisk && files.changed > times.saved && Date.now() > times.answered + MILLISECONDS_OF_QUIET;
  const offer = html`<aside class="backup-offer screen-only" aria-label=${msg("Backup")}>
    <p>${msg("This browser may erase your progress and matches, for example after a week without a visit.")}</p>
    ${row(saveButton(), button(msg("Not now"), () => answerOffer({})))}
  </aside>`;
  const unkept = msg(
    "This browser is not storing your progress and matches, so they last only as long as this page. Save a backup before you leave.",
  );
  // Starting Python takes a moment too, so the bar is not full when the last byte has come.
  const loading = html`<label class="loading">
    <span>${msg("Loading…")}</span><progress value=${0.9 * loaded} />
  </label>`;
  const licences = html`<a href="licences.txt" target="_blank">${msg("Licences")}</a>`;
  return html`
    ${failure && html`<p class="unusable" role="alert">${capital(failure.message)}</p>`}
    ${files?.kept === false && html`<p class="unkept" role="alert">${unkept}</p>`}
    ${isDue && offer}
    <footer class="screen-only">
      ${!ready && !failure && loading}
      ${row(saveButton(), opener(msg("Load a backup"), loadBackup), navigator.share && button(msg("Share this page"), share))}
      ${soft(msg("Everything runs on this device, and stays in this browser."), " ", licences)}
    </footer>
  `;
}
