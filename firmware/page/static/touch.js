// Touches: which count, and where the keyboard's focus goes after one.
import { $, html } from "./dom.js";
import { known } from "./known.js";
import { send } from "./link.js";

const DRIFT = 45; // pixels between the two halves of a double tap
const CONTROLS = "#game [data-gesture], #game [data-option], #game [data-cell], #game .answer";
const FIRST_CONTROLS = [
  "#panel button",
  "#scene button",
  "#reach button",
  "#tap",
  "#hold",
  "#dock button",
];

let openSince = Number.POSITIVE_INFINITY;
let gateTimer = 0;
/** Where and when the last touch began. @type {PointerEvent | undefined} */
let touched;
/** Where and when the last touch that was a click began. @type {PointerEvent | undefined} */
let clicked;
let isSecondHalf = false;
let usesKeys = false;
let questionToClose = 0; // as soon as the gate opens

const isOpen = () => openSince !== Number.POSITIVE_INFINITY;

/** Enables each control if a touch would count, and gives back a focus that was lost meanwhile. */
export function followGate() {
  for (const node of document.querySelectorAll(CONTROLS)) {
    const button = /** @type {HTMLButtonElement} */ (node);
    button.disabled = !isOpen() || Boolean(button.hidden);
  }
  const focused = document.activeElement;
  if (!isOpen() || (focused !== document.body && !focused?.matches(":disabled"))) return;
  const first = FIRST_CONTROLS.map((it) => document.querySelector(`${it}:enabled`)).find(Boolean);
  /** @type {HTMLElement | undefined} */ (first)?.focus({
    preventScroll: !usesKeys,
    focusVisible: usesKeys,
  });
}

/** Takes no touch for so long; for ever, if the firmware has gone. @param {number} seconds */
export function closeGate(seconds) {
  clearTimeout(gateTimer);
  const open = () => {
    openSince = performance.now();
    followGate();
    if (questionToClose === known.screen?.question) answer("close");
    questionToClose = 0;
  };
  if (!seconds) return isOpen() ? undefined : open();
  openSince = Number.POSITIVE_INFINITY;
  if (Number.isFinite(seconds)) gateTimer = setTimeout(open, 1000 * seconds);
}

/** @param {TouchMessage["do"]} touch @param {string} value */
export function answer(touch, value = "") {
  send({ do: touch, question: known.screen.question, value });
}

/** Closes the sheet that is shown, as soon as that would count. */
export function closeSheet() {
  if (isOpen()) answer("close");
  else questionToClose = known.screen.question;
}

/** Returns whether a click came while the gate was open. A finger must have come down after that.
 * @param {MouseEvent} click */
export const counts = (click) => (click.detail && touched ? touched : click).timeStamp >= openSince;

/** Returns whether a key belongs to an input method. Safari ends the composing before it says so.
 * @param {KeyboardEvent} event */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** @param {Event} event */
const controlOf = ({ target }) =>
  target instanceof Element && target.closest("button, input, summary");

/** Returns whether a touch is the second half of a double tap. This is the rule for every control.
 * @param {PointerEvent} touch */
function echoes(touch) {
  if (!clicked || touch.timeStamp - clicked.timeStamp >= 1000 * known.double_tap) return false;
  const control = controlOf(touch);
  const isNear =
    Math.hypot(touch.clientX - clicked.clientX, touch.clientY - clicked.clientY) < DRIFT;
  if (control && control === controlOf(clicked)) return !(control instanceof HTMLInputElement);
  return isNear;
}

/** @param {MouseEvent} event */
function dropIfSecondHalf(event) {
  if (!isSecondHalf || !event.detail) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Returns a click handler that answers the screen. @param {TouchMessage["do"]} touch */
export const answering =
  (touch, value = "") =>
  (/** @type {MouseEvent} */ click) => {
    click.stopPropagation();
    if (!counts(click)) return;
    answer(touch, value);
  };

/**
 * Returns the button of an option.
 * @param {{id: string}} option
 * @param {import("./dom.js").Attributes} attributes
 * @param {import("./dom.js").Child[]} children
 */
export function optionButton({ id }, attributes, ...children) {
  const button = html("button", { type: "button", "data-option": id, ...attributes }, ...children);
  button.onclick = answering("choose", id);
  return button;
}

/** Tells of a touch that came too soon, since a screen may wait until the touches have stopped. */
function tellIfEarly() {
  if (!isOpen() && known.screen) answer("early");
}

$("tap").onclick = answering("tap");
$("hold").onclick = answering("hold");
addEventListener(
  "pointerdown",
  (event) => {
    touched = event;
    isSecondHalf = echoes(event);
    usesKeys = false;
    tellIfEarly();
  },
  true,
);
addEventListener("mousedown", dropIfSecondHalf, true); // It would take the focus from a field.
addEventListener(
  "click",
  (click) => {
    dropIfSecondHalf(click);
    if (click.detail && !isSecondHalf) clicked = touched;
  },
  true,
);
addEventListener("keydown", (event) => {
  usesKeys = true;
  tellIfEarly();
  // A key that is held down would answer one screen after another.
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
