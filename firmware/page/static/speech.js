// Telling the game in sound: to a screen reader, and aloud to the table.
import { $, fill, remembered } from "./dom.js";
import { known } from "./known.js";
import { answer } from "./touch.js";

const speech = /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);
// Apple lists these among its real voices, and Safari calls every one of them the default.
const JOKES =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;
const JOKE_ADDRESSES = /^com\.apple\.(eloquence|speech\.synthesis\.voice\.[A-Z][a-z]+$)/;
let isReading = remembered("read aloud");
let hasSpokenInATouch = false;
const SLOWEST = 5; // letters a second, at which even a voice that never says so must have finished
const BREATH = 400; // milliseconds after a sentence
let timer = 0;
let announced = { question: 0, said: "" };
/** It is kept, since a browser may drop the events of one that is not.
 * @type {SpeechSynthesisUtterance | undefined} */
let utterance;

/** Returns the voices of the game's language, with the phone's default or else a local one first. */
function voices() {
  /** @param {SpeechSynthesisVoice} voice */
  const rank = ({ name, voiceURI, lang, localService, default: isDefault }) => {
    const isReal = !JOKES.test(name) && !JOKE_ADDRESSES.test(voiceURI);
    const isOwnAccent = lang.replace("_", "-") === navigator.language;
    return [isReal, isDefault, localService, isOwnAccent].map((it) => (it ? 1 : 0)).join("");
  };
  /** Firefox on Android names a language in three letters. @param {string} tag */
  const languageOf = (tag) => new Intl.Locale(/^[a-z]{2,3}/i.exec(tag)?.[0] ?? "und").language;
  return (speech?.getVoices() ?? [])
    .filter(({ lang }) => languageOf(lang) === known.language)
    .sort((one, other) => rank(other).localeCompare(rank(one)));
}

/** Says so on the game's screen, if reading is on and there is no voice for it. */
export function followVoices() {
  $("no-voice").hidden = !isReading || voices().length > 0;
}

/** Speaks in the first voice that works, since Android also lists those that are not installed.
 * @param {string} text @param {SpeechSynthesisVoice[]} untried
 * @param {(wasHeard: boolean) => void} done */
function speak(text, [voice, ...others], done) {
  $("no-voice").hidden = Boolean(voice);
  if (!voice) return done(false);
  const mine = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang });
  utterance = mine;
  mine.onend = () => utterance === mine && done(true);
  mine.onerror = ({ error }) => {
    if (utterance !== mine) return;
    if (/unavailable|failed/.test(error)) speak(text, others, done);
    else done(false);
  };
  speech?.speak(mine);
}

export const readsAloud = () => isReading;

export function switchReading() {
  isReading = remembered("read aloud", !isReading);
  followVoices();
  hasSpokenInATouch = isReading && voices().length > 0;
  speech?.cancel();
  if (isReading) speak(known.labels.readAloud, voices(), () => {});
}

/** Says the screen once its motion has ended, and then lets one that passes by itself go on.
 * @param {number} motion in seconds */
export function announce(motion) {
  const { question, said, aloud, seconds_to_read } = known.screen;
  if (announced.question === question && announced.said === said) return;
  silence();
  announced = { question, said };
  /** @param {number} milliseconds */
  const finishIn = (milliseconds) => {
    clearTimeout(timer);
    if (seconds_to_read !== null) timer = setTimeout(answer, milliseconds, "told");
  };
  const say = () => {
    fill($("said"), said);
    const toRead = 1000 * (seconds_to_read ?? 0);
    if (!isReading || !aloud) return finishIn(toRead);
    finishIn(toRead + (1000 * aloud.length) / SLOWEST);
    speak(aloud, voices(), (wasHeard) => finishIn(wasHeard ? BREATH : toRead));
  };
  if (motion) timer = setTimeout(say, 1000 * motion);
  else say();
}

/** Takes away what was said, which may have been a hand. */
export function silence() {
  clearTimeout(timer);
  fill($("said"));
  announced = { question: 0, said: "" };
  if (utterance) speech?.cancel();
  utterance = undefined;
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
