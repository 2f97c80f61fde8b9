// The page's start. It draws what the firmware tells it, and knows no rule.
import { layOut } from "./board.js";
import { drawPixels, showOrHideBox } from "./box.js";
import { $, fill } from "./dom.js";
import { known } from "./known.js";
import { connect } from "./link.js";
import { drawScreen, forgetScreen, redrawBoard } from "./screen.js";
import { followSheets } from "./sheets.js";
import { play, sound } from "./sound.js";
import { announce, followVoices, silence } from "./speech.js";
import { drawStanding } from "./standing.js";
import { closeGate, followGate } from "./touch.js";

const AWAKE = 600_000; // milliseconds after the game last moved, as on the box
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;
let sleepTimer = 0;
let isConnected = false;

function letSleep() {
  wakeLock?.then((lock) => lock?.release());
  wakeLock = undefined;
}

function stayAwake() {
  clearTimeout(sleepTimer);
  if (document.hidden) return letSleep();
  wakeLock ??= navigator.wakeLock?.request("screen").catch(() => {
    wakeLock = undefined;
    return undefined;
  });
  sleepTimer = setTimeout(letSleep, AWAKE);
}

function drawLabels() {
  document.documentElement.lang = known.language;
  for (const node of document.querySelectorAll("[data-label]")) {
    node.textContent = known.labels[String(node.getAttribute("data-label"))];
  }
  for (const node of document.querySelectorAll("[data-name]")) {
    node.setAttribute("aria-label", known.labels[String(node.getAttribute("data-name"))]);
  }
  followVoices();
}

/** @param {News} news */
function hear(news) {
  const tokens = JSON.stringify(known.standing?.tokens);
  Object.assign(known, news);
  if (!isConnected && news.labels) {
    isConnected = true;
    showOrHideBox();
  }
  if ("pixels" in news || "contrast" in news) drawPixels();
  if (news.tone !== undefined) sound(news.tone);
  if (news.tune) play(news.tune.notes);
  if (news.labels) drawLabels();
  if (news.warning !== undefined) $("warning").textContent = news.warning;
  if (news.board) layOut();
  if (news.standing) drawStanding();
  if (news.gate) closeGate(news.gate.seconds);
  if (news.screen) {
    announce(drawScreen(tokens !== JSON.stringify(known.standing.tokens)));
    followSheets();
    stayAwake();
  }
  followGate();
}

/** Clears the game from the page when the firmware has gone, since it may show a secret hand. */
function coverUp() {
  for (const id of ["scene", "caption", "panel", "reach", "dock-buttons"]) fill($(id));
  known.pixels = "";
  isConnected = false;
  drawPixels();
  forgetScreen();
  closeGate(Number.POSITIVE_INFINITY);
  followGate();
  silence();
  sound(0);
}

let stageSize = "";
new ResizeObserver(() => {
  const size = `${$("pan").offsetWidth} ${$("pan").offsetHeight}`;
  if ($("pan").hidden || size === stageSize) return;
  stageSize = size;
  layOut();
  redrawBoard(true);
  followGate();
}).observe($("pan"));
// A long touch on the game is a slow tap, and must open no menu of the browser's.
$("game").oncontextmenu = ({ target }) =>
  Boolean(/** @type {Element} */ (target).closest(".sheet"));
document.addEventListener("visibilitychange", stayAwake);
connect(hear, coverUp);
