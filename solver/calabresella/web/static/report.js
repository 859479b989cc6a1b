// The report: a reviewed game in a file of its own, with its step in the address.

import { Review } from "review";
import { pageData } from "settings";
import { h, mount, useEvent, useState } from "ui";

const [report] = pageData("report");
/** The address counts steps, of which the exchange may be the first. */
const exchanges = report.exchange ? 1 : 0;
const stepInAddress = () => Number(/^#(\d+)$/.exec(location.hash)?.[1] ?? 0);

function Report() {
  const [step, setStep] = useState(stepInAddress);
  useEvent("hashchange", () => setStep(stepInAddress()));
  useEvent("beforeprint", () => setStep(0));
  useEvent("afterprint", () => setStep(stepInAddress()));
  function onJump(cards) {
    const next = cards === null ? 0 : cards + exchanges;
    setStep(next);
    try {
      history.replaceState(null, "", `#${next}`);
    } catch {
      // A report inside a notebook has no address of its own.
    }
  }
  return h(Review, { report, cards: step ? step - exchanges : null, onJump });
}

mount(h(Report));
