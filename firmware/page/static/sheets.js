// The browser's Back, and Escape, each do what the page's own Back does.
//
// The history has one entry of ours for as long as a sheet is open. Chromium's Back skips a page's
// entries once one has been pushed without a touch, so after a Back we go forward to ours again.
import { known } from "./known.js";
import { closeSheet, isComposing } from "./touch.js";

let isTravelling = false; // in the history, at our own request
let mayPush = false;

const isOpen = () => Boolean(known.screen?.can_close);
const isAtOurEntry = () => Boolean(history.state?.isSheet);

export function followSheets() {
  if (known.must_reload) return; // A step in the history would cancel the reload.
  if (isTravelling || isOpen() === isAtOurEntry()) return;
  if (!isOpen()) {
    isTravelling = true;
    history.back();
  } else if (mayPush) history.pushState({ isSheet: true }, "");
}

addEventListener("popstate", () => {
  const isTheirBack = !isTravelling && !isAtOurEntry() && isOpen();
  // A message covers the game, which would not answer.
  if (isTheirBack && document.querySelector("#splash:not([hidden])")) return history.back();
  mayPush = false;
  isTravelling = isTheirBack;
  if (!isTheirBack) return followSheets();
  history.forward();
  closeSheet();
});

function noteTouch() {
  mayPush = true;
  if (known.screen) followSheets();
}
addEventListener("pointerup", noteTouch, true);
addEventListener("keydown", (event) => {
  if (event.key !== "Escape") noteTouch();
  else if (!event.repeat && !isComposing(event) && isOpen()) closeSheet();
});
