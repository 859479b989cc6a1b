// The report: a reviewed game in a file of its own, with its step in the address.

import { redraw, setAddress } from "dom";
import { ReviewView } from "review";
import { pageData } from "text";

let step = 0;
const view = new ReviewView(pageData("report")[0], (at) => {
  step = at;
  setAddress(`#${at}`);
  draw();
});

const draw = (at = step) => redraw(view.draw(at));

function showAddress() {
  const at = Number(location.hash.slice(1));
  step = Number.isInteger(at) && at >= 0 && at <= view.steps.length ? at : 0;
  draw();
}

addEventListener("keydown", (event) => view.onKey(event, step));
addEventListener("hashchange", showAddress);
addEventListener("beforeprint", () => draw(0));
addEventListener("afterprint", () => draw());
showAddress();
