// Puts a screen on the page: its picture, its words and its buttons.
import { drawBoard } from "./board.js";
import { $, drawing, fill, html, prefersStillness } from "./dom.js";
import { control } from "./errands.js";
import { known, label } from "./known.js";
import { heading } from "./lists.js";
import { puppy, smallHand } from "./pieces.js";
import { staging } from "./scenes.js";
import { pointAtMore, scrollToTheTop } from "./scrolling.js";
import { followGate } from "./touch.js";

const WORDY = 75; // letters in a caption, past which it is set smaller
/** @type {ScreenData | undefined} */
let drawn;
let motionTimer = 0;

/** @param {OptionData} option */
function placedButton(option) {
  const { place, detail } = option;
  const picture = option.drawing && drawing(option.drawing);
  const attributes = { class: place, "aria-label": place === "bar" && (detail || null) };
  return control(option, attributes, picture, html("span", {}, option.label));
}

/** @param {HTMLElement} button @param {GestureData | null} gesture */
function offer(button, gesture) {
  const seat = gesture?.seat ?? null;
  button.hidden = !gesture;
  fill(button, seat !== null && puppy(seat), gesture && html("span", {}, gesture.label));
}

/** Puts each gesture and option where the screen says. @param {HTMLElement[]} others for the dock */
function drawButtons(others) {
  const { tap, hold, options } = known.screen;
  /** @param {string[]} places */
  const at = (...places) => options.filter((it) => places.includes(it.place)).map(placedButton);
  const holdButton = $("hold");
  offer($("tap"), tap);
  offer(holdButton, hold);
  $("tap").before(holdButton);
  const bar = at("bar");
  if (hold?.place === "bar") bar.splice(-1, 0, /** @type {HTMLButtonElement} */ (holdButton));
  fill($("bar-buttons"), ...bar);
  fill($("dock-buttons"), ...others, ...at("banner"), ...at("dock"), ...at("main"));
}

/** @param {import("./scenes.js").Staging} staged */
function drawCaption({ caption, beside, showsHand }) {
  if (!caption) return fill($("caption"));
  const { title, lines, seat } = caption;
  const isWordy = lines.join().length > WORDY;
  const hand = (showsHand && !isWordy && seat !== null && known.standing.players[seat]?.hand) || [];
  const words = html(
    "div",
    { class: isWordy ? "words wordy" : "words" },
    title && heading({ title, seat: null }),
    lines.length > 0 && html("p", {}, lines.join(" ")),
  );
  const cards = hand.length > 0 && smallHand(hand, label("hand"));
  fill($("caption"), seat !== null && puppy(seat), beside, words, cards);
}

/** Updates a sheet's values and keeps its buttons, so that no finger or focus loses its place.
 * @param {HTMLElement} panel */
function updateSheet(panel) {
  /** @param {HTMLElement} parent */
  const controls = (parent) => [...parent.querySelectorAll("[data-option], [data-cell]")];
  const old = controls($("panel"));
  for (const [index, button] of controls(panel).entries()) {
    fill(old[index], ...button.childNodes);
    const isPressed = button.getAttribute("aria-pressed");
    if (isPressed) old[index].setAttribute("aria-pressed", isPressed);
  }
  const title = panel.querySelector("h2");
  if (title) $("panel").querySelector("h2")?.replaceWith(title);
}

/** Draws the board again, if it is in sight. @param {boolean} hasChanged */
export function redrawBoard(hasChanged) {
  return known.board && !$("pan").hidden ? drawBoard(known.board, hasChanged) : 0;
}

/** Has the next screen drawn whole, and drops what the last one had yet to show. */
export function forgetScreen() {
  clearTimeout(motionTimer);
  drawn = undefined;
}

/** Draws the screen, and returns for how many seconds it moves. @param {boolean} boardHasChanged */
export function drawScreen(boardHasChanged) {
  const { id, question, motion, is_sheet } = known.screen;
  const [before, staged] = [drawn, staging()];
  const { picture, board, panel, buttons = [] } = staged;
  forgetScreen();
  drawn = known.screen;
  if (before?.question === question && is_sheet && panel) {
    updateSheet(panel);
    drawButtons(buttons);
    pointAtMore();
    return 0;
  }
  const seconds = prefersStillness() ? 0 : motion;
  const classes = [known.board ? "full" : "table", panel && "with-panel", seconds && "moving"];
  $("game").className = [...classes, is_sheet && "in-sheet"].filter(Boolean).join(" ");
  $("game").style.setProperty("--motion", `${seconds}s`);
  $("players").hidden = !known.board;
  const wasHidden = Boolean($("pan").hidden);
  $("pan").hidden = !known.board || board === "hidden";
  $("pan").inert = board !== "clear";
  $("stage").inert = is_sheet;
  $("scene").className = known.board ? board : "";
  const focused =
    before?.question === question && document.activeElement?.getAttribute("data-option");
  fill($("scene"), picture);
  // A card that has been raised from the keyboard keeps the focus.
  if (focused)
    [...$("scene").querySelectorAll("button")].find((it) => it.dataset.option === focused)?.focus();
  fill($("panel"), panel);
  if (before?.question !== question) scrollToTheTop();
  // The words and the buttons of a result would give it away, so they wait for its motion's end.
  const show = () => {
    drawCaption(staged);
    drawButtons(buttons);
    followGate();
    pointAtMore();
  };
  if (seconds && before) {
    fill($("caption"));
    if (before.is_sheet) drawButtons(buttons);
    motionTimer = setTimeout(show, 1000 * seconds);
  } else show();
  $("scene").style.setProperty("--walk", `${redrawBoard(boardHasChanged || wasHidden)}ms`);
  document.body.dataset.screen = id;
  return seconds;
}
