// Telling the game in sound: to a screen reader, and aloud to the table.
import { $, fill, remembered } from "./dom.js";
import { known } from "./known.js";

const speech = /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);
// Apple lists these among its real voices, and Safari calls every one of them the default.
const JOKES =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;
const JOKE_ADDRESSES = /^com\.apple\.(eloquence|speech\.synthesis\.voice\.[A-Z][a-z]+$)/;
let isReading = remembered("read aloud");
let hasSpokenInATouch = false;
/** A voice that was listed, and failed, as those that Android has not installed do.
 * @type {Set<string>} */
const failed = new Set();
let timer = 0;
let announced = { question: 0, said: "" };

/** Returns the best voice of the game's language: the phone's default, or else a local one. */
function bestVoice() {
  /** @param {SpeechSynthesisVoice} voice */
  const rank = ({ name, voiceURI, lang, localService, default: isDefault }) => {
    const isReal = !JOKES.test(name) && !JOKE_ADDRESSES.test(voiceURI);
    const isOwnAccent = lang.replace("_", "-") === navigator.language;
    return [isReal, isDefault, localService, isOwnAccent].map((it) => (it ? 1 : 0)).join("");
  };
  return (speech?.getVoices() ?? [])
    .filter(({ lang }) => lang.toLowerCase().split(/[-_]/)[0] === known.language)
    .filter(({ name }) => !failed.has(name))
    .sort((one, other) => rank(other).localeCompare(rank(one)))[0];
}

/** Says so on the game's screen, if reading is on and there is no voice for it. */
export function followVoices() {
  $("no-voice").hidden = !isReading || Boolean(bestVoice());
}

/** @param {string} text */
function readAloud(text) {
  const voice = bestVoice();
  if (!isReading || !text || !voice) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang });
  utterance.onerror = ({ error }) => {
    if (!/unavailable|failed/.test(error)) return;
    failed.add(voice.name);
    followVoices();
  };
  speech?.cancel();
  speech?.speak(utterance);
}

export const readsAloud = () => isReading;

export function switchReading() {
  isReading = remembered("read aloud", !isReading);
  failed.clear();
  followVoices();
  hasSpokenInATouch = isReading && Boolean(bestVoice());
  if (isReading) readAloud(known.labels.readAloud);
  else speech?.cancel();
}

/** Says the screen once, when its motion has ended and its result can be seen.
 * @param {number} seconds */
export function announce(seconds) {
  const { question, said, aloud } = known.screen;
  if (announced.question === question && announced.said === said) return;
  announced = { question, said };
  silence();
  const say = () => {
    fill($("said"), said);
    readAloud(aloud);
  };
  if (seconds) timer = setTimeout(say, 1000 * seconds);
  else say();
}

/** Takes away what was said, which may have been a hand. */
export function silence() {
  clearTimeout(timer);
  fill($("said"));
}

speech?.addEventListener?.("voiceschanged", () => known.language && followVoices());
// On each page, an iPhone drops all speech until some has been asked for during a touch.
addEventListener(
  "click",
  () => {
    if (!isReading || hasSpokenInATouch || !speech) return;
    hasSpokenInATouch = true;
    speech.speak(new SpeechSynthesisUtterance(""));
  },
  true,
);
