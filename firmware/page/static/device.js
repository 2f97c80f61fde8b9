// The box: its pixels and its button.
import { drawBoard, drawPieces, drawReach } from "./board.js";
import { connect, send } from "./link.js";
import { $, drawChoices, drawGuide, drawStanding } from "./panels.js";
import { play, sound } from "./sound.js";

const DOUBLE_CLICK = 500, NEARLY_A_HOLD = 550; // milliseconds
const state = {};
let lastClick, pressedAt, holdTimer, wakeLock;

function drawPixels() {
  const bits = atob(state.pixels);
  const pen = $("oled").getContext("2d");
  const image = pen.createImageData(128, 64);
  const glow = state.contrast < 10 ? 130 : 190 + state.contrast / 4;
  for (let at = 0; at < 128 * 64; at++) {
    if (bits.charCodeAt(at >> 3) & (128 >> (at & 7))) image.data.set([214, 236, 255, glow], 4 * at);
  }
  pen.putImageData(image, 0, 0);
}

// The phone stays awake for as long as the box's own screen would be lit.
function stayAwake() {
  const wanted = !document.hidden && /[^A=]/.test(state.pixels ?? "");
  if (wanted === Boolean(wakeLock)) return;
  wakeLock?.then((lock) => lock?.release());
  wakeLock = wanted ? navigator.wakeLock?.request("screen").catch(() => (wakeLock = undefined)) : undefined;
}

function label(labels) {
  document.documentElement.lang = labels.language;
  for (const node of document.querySelectorAll("[data-label]")) node.textContent = labels[node.dataset.label];
  for (const node of document.querySelectorAll("[data-name]")) node.ariaLabel = labels[node.dataset.name];
}

// In a menu the selected option comes first, since it is all that a tap changes.
function read({ lines, selected }) {
  $("said").textContent = (selected === null ? lines : [`▶ ${lines[selected]}`, ...lines]).join(". ");
}

// Nobody can tell the box to hide a hand any more, so nothing that it showed may stay.
function coverUp() {
  $("oled").getContext("2d").clearRect(0, 0, 128, 64);
  $("said").textContent = "";
  Object.assign(state, { choices: [], targets: [] });
  drawChoices([], click);
  drawReach([], click);
  sound(0);
}

function hear(news) {
  Object.assign(state, news);
  if ("pixels" in news || "contrast" in news) drawPixels();
  if ("pixels" in news) stayAwake();
  if ("tone" in news) sound(news.tone);
  if (news.tune) play(news.tune.notes);
  if (news.labels) label(news.labels);
  if (news.text) read(news.text);
  if (news.screen) document.body.dataset.screen = news.screen;
  if (news.guide) drawGuide(news.guide);
  if (news.choices) drawChoices(news.choices, click);
  if (!state.table) return;
  const wasHidden = $("pan").hidden;
  if (news.table || news.labels || news.choices) drawStanding(state, click);
  if (news.board || wasHidden) redraw();
  else if (news.table) drawPieces(state.table);
  if (news.choices) drawReach(state.choices, click);
}

function redraw() {
  if ($("pan").hidden) return;
  drawBoard(state.board);
  drawPieces(state.table);
  drawReach(state.choices, click);
}

// The second half of a double click must not count, on the same screen or the next.
function isEcho({ detail, timeStamp, clientX, clientY }) {
  if (!detail || !lastClick) return false;
  const soon = detail === 2 || timeStamp - lastClick.timeStamp < DOUBLE_CLICK;
  return soon && Math.hypot(clientX - lastClick.clientX, clientY - lastClick.clientY) < 8;
}

// A click names the question that it answers, so a late one cannot answer the next.
function click(event, message) {
  if (isEcho(event)) return;
  lastClick = event;
  send(`@${state.question} ${message}`);
}

function targetAt({ offsetX, offsetY }) {
  const [x, y] = [offsetX, offsetY].map((at) => (at * 128) / $("oled").clientWidth);
  return (state.targets ?? []).find(({ box: [left, top, width, height] }) => x >= left && x < left + width && y >= top && y < top + height);
}

// The page decides that a press has become a hold, so that a slow page cannot make one by accident.
function push({ timeStamp }) {
  if (pressedAt !== undefined) return;
  pressedAt = timeStamp;
  $("button").classList.add("down");
  send("press");
  holdTimer = setTimeout(() => send("down"), NEARLY_A_HOLD);
}

function letGo({ timeStamp }) {
  if (pressedAt === undefined) return;
  clearTimeout(holdTimer);
  $("button").classList.remove("down");
  send(`up ${Math.max(0, Math.round(timeStamp - pressedAt))}`);
  pressedAt = undefined;
}

$("button").onpointerdown = (event) => {
  if (event.button !== 0) return;
  $("button").setPointerCapture(event.pointerId);
  push(event);
};
$("button").onpointerup = $("button").onpointercancel = letGo;
// A long touch anywhere on the game is a hold gone astray, and must open no menu.
for (const id of ["left", "map"]) $(id).oncontextmenu = (event) => event.preventDefault();
// A screen reader clicks without pressing.
$("button").onclick = (event) => event.detail === 0 && !event.pointerType && click(event, "tap");
$("hold").onclick = (event) => click(event, "hold");
$("oled").onclick = (event) => targetAt(event) && click(event, targetAt(event).click);
$("oled").onpointermove = (event) => ($("oled").style.cursor = targetAt(event) ? "pointer" : "");
addEventListener("resize", redraw);
// On a phone the rules lie over the game, which has the whole screen to itself.
$("read").onclick = $("close").onclick = () => {
  const isOpen = document.body.classList.toggle("reading");
  for (const id of ["left", "map", "standing", "read"]) $(id).inert = isOpen;
  $(isOpen ? "close" : "read").focus();
};
// After a click the space bar is the box's button again. Whoever uses Tab keeps their place.
addEventListener("click", (event) => event.detail && $("button").focus({ preventScroll: true, focusVisible: false }));

for (const [type, move] of [["keydown", push], ["keyup", letGo]]) {
  addEventListener(type, (event) => {
    if (event.code !== "Space" && !(event.key === "Enter" && event.target === $("button"))) return;
    if (event.target !== $("button") && event.target.matches("button, input")) return; // It has its own click.
    if ($("left").inert) return;
    event.preventDefault();
    if (!event.repeat) move(event);
  });
}
addEventListener("blur", letGo);
document.addEventListener("visibilitychange", letGo);
document.addEventListener("visibilitychange", stayAwake);
connect(hear, coverUp);
