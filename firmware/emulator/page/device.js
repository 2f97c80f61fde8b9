// The box: its pixels, tones and button, over one WebSocket.
import { drawBoard, drawPieces, drawReach } from "./board.js";
import { $, drawChoices, drawGuide, drawStanding } from "./panels.js";

const state = {};
let link, speaker;

function drawPixels() {
  const bits = atob(state.pixels);
  const pen = $("oled").getContext("2d");
  const image = pen.createImageData(128, 64);
  const glow = state.contrast < 10 ? 90 : 190 + state.contrast / 4;
  for (let at = 0; at < 128 * 64; at++) {
    if (bits.charCodeAt(at >> 3) & (128 >> (at & 7))) image.data.set([214, 236, 255, glow], 4 * at);
  }
  pen.putImageData(image, 0, 0);
}

function sound(hertz) {
  $("buzzer").classList.toggle("on", hertz > 0);
  if (!speaker) return;
  if (hertz) speaker.wave.frequency.value = hertz;
  speaker.volume.gain.setTargetAtTime(hertz ? 0.03 : 0, speaker.audio.currentTime, 0.002);
}

// Browsers allow sound only after a gesture.
function wakeSpeaker() {
  if (!speaker) {
    const audio = new AudioContext();
    const wave = new OscillatorNode(audio, { type: "square" });
    const volume = new GainNode(audio, { gain: 0 });
    wave.connect(volume).connect(audio.destination);
    wave.start();
    speaker = { audio, wave, volume };
  }
  speaker.audio.resume();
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

function connect() {
  link = new WebSocket(`ws://${location.host}/link`);
  link.onopen = () => ($("offline").hidden = true);
  link.onclose = () => {
    $("offline").hidden = false;
    sound(0);
    setTimeout(connect, 1000);
  };
  link.onmessage = (message) => {
    const news = JSON.parse(message.data);
    Object.assign(state, news);
    if ("pixels" in news || "contrast" in news) drawPixels();
    if ("tone" in news) sound(news.tone);
    if (news.labels) label(news.labels);
    if (news.text) read(news.text);
    if (news.screen) document.body.dataset.screen = news.screen;
    if (news.guide) drawGuide(news.guide);
    if (news.choices) drawChoices(news.choices, choose);
    if (!state.table) return;
    const wasHidden = $("pan").hidden;
    if (news.table || news.labels) drawStanding(state.table, state.labels);
    if (news.board || wasHidden) redraw();
    else if (news.table) drawPieces(state.table);
    if (news.choices) drawReach(state.choices, choose);
  };
}

function redraw() {
  if ($("pan").hidden) return;
  drawBoard(state.board);
  drawPieces(state.table);
  drawReach(state.choices, choose);
}

// The server works the pin for it, so a click can do nothing that a finger could not.
function choose(index) {
  wakeSpeaker();
  if (link.readyState === WebSocket.OPEN) link.send(`choose ${index}`);
}

function optionAt({ offsetX, offsetY }) {
  const [x, y] = [offsetX, offsetY].map((at) => (at * 128) / $("oled").clientWidth);
  return (state.choices ?? []).findIndex(({ box }) => box && x >= box[0] && x < box[0] + box[2] && y >= box[1] && y < box[1] + box[3]);
}

function push(down) {
  if ($("button").classList.contains("down") === down) return;
  $("button").classList.toggle("down", down);
  if (link.readyState === WebSocket.OPEN) link.send(down ? "down" : "up");
}

function press(milliseconds) {
  wakeSpeaker();
  push(true);
  setTimeout(() => push(false), milliseconds);
}

$("button").onpointerdown = (event) => {
  if (event.button !== 0) return;
  $("button").setPointerCapture(event.pointerId);
  push(true);
  wakeSpeaker();
};
$("button").onpointerup = $("button").onpointercancel = () => push(false);
$("button").oncontextmenu = (event) => event.preventDefault();
// A screen reader clicks without pressing.
$("button").onclick = (event) => event.detail === 0 && !event.pointerType && press(60);
$("hold").onclick = () => press(850);
$("oled").onclick = (event) => optionAt(event) >= 0 && choose(optionAt(event));
$("oled").onpointermove = (event) => ($("oled").style.cursor = optionAt(event) >= 0 ? "pointer" : "");
addEventListener("resize", redraw);

for (const [type, down] of [["keydown", true], ["keyup", false]]) {
  addEventListener(type, (event) => {
    if (event.code !== "Space" && !(event.key === "Enter" && event.target === $("button"))) return;
    if (event.target !== $("button") && event.target.matches("button")) return; // its own click
    event.preventDefault();
    if (event.repeat) return;
    push(down);
    wakeSpeaker();
  });
}
addEventListener("blur", () => push(false));
document.addEventListener("visibilitychange", () => push(false));
connect();
