// The box itself: its real pixels, and its button.
import { $, remembered } from "./dom.js";
import { known } from "./known.js";
import { send } from "./link.js";

const AHEAD = 150; // milliseconds before a hold is due, at which the firmware is told of it
const hasRoom = matchMedia(
  "(min-width: 66rem) and (min-height: 30rem) and (orientation: landscape)",
);
const button = $("button");
let isWanted = remembered("show the box");
let isPutAway = false; // though there is room for it
/** @type {number | undefined} */
let pressedAt;
let holdTimer = 0;

export function drawPixels() {
  const bits = atob(known.pixels ?? "");
  const pen = /** @type {HTMLCanvasElement} */ ($("oled")).getContext("2d");
  const image = new ImageData(128, 64);
  const glow = known.contrast < 10 ? 130 : 190 + known.contrast / 4;
  for (let at = 0; at < 8 * bits.length; at++) {
    if (bits.charCodeAt(at >> 3) & (128 >> (at & 7))) image.data.set([214, 236, 255, glow], 4 * at);
  }
  pen?.putImageData(image, 0, 0);
}

/** Shows the box on a wide screen or when it is asked for. Hidden, it draws no frames. */
export function showOrHideBox() {
  const isInSight = isWanted || (hasRoom.matches && !isPutAway);
  $("box").hidden = !isInSight;
  document.body.classList.toggle("with-box", isInSight);
  send({ do: "box", is_in_sight: isInSight });
}

export const showsBox = () => !$("box").hidden;

export function switchBox() {
  isWanted = remembered("show the box", !showsBox());
  isPutAway = !isWanted;
  showOrHideBox();
}

/** The page decides that a press has become a hold, so that a slow page cannot make one by accident.
 * @param {Event} event */
function push({ timeStamp }) {
  if (pressedAt !== undefined) return;
  pressedAt = timeStamp;
  button.classList.add("down");
  send({ do: "press", seconds: 0 });
  holdTimer = setTimeout(() => send({ do: "down", seconds: 0 }), 1000 * known.hold - AHEAD);
}

/** @param {Event} event */
function letGo({ timeStamp }) {
  if (pressedAt === undefined) return;
  clearTimeout(holdTimer);
  button.classList.remove("down");
  send({ do: "up", seconds: Math.max(0, timeStamp - pressedAt) / 1000 });
  pressedAt = undefined;
}

/** @param {PointerEvent} event */
button.onpointerdown = (event) => {
  if (event.button !== 0) return;
  button.setPointerCapture(event.pointerId);
  push(event);
};
/** @param {KeyboardEvent} event */
button.onkeydown = button.onkeyup = (event) => {
  if (event.key !== " " && event.key !== "Enter") return;
  event.preventDefault();
  if (event.type === "keyup") letGo(event);
  else if (!event.repeat) push(event);
};
// A screen reader clicks without pressing.
/** @param {PointerEvent} event */
button.onclick = (event) => {
  if (event.detail || event.pointerType) return;
  push(event);
  letGo(event);
};
button.onpointerup = button.onpointercancel = button.onblur = letGo;
addEventListener("blur", letGo);
document.addEventListener("visibilitychange", letGo);
hasRoom.addEventListener("change", showOrHideBox);
