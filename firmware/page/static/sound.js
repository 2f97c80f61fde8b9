// The buzzer. The emulator's pin gives a tone at a time, and the site's firmware a whole tune.
import { $ } from "./panels.js";

const LOUDNESS = 0.03, FADE = 0.002;

// Making these can take a second, so it must not happen between a press and its release.
const audio = new AudioContext();
const wave = new OscillatorNode(audio, { type: "square" });
const volume = new GainNode(audio, { gain: 0 });
wave.connect(volume).connect(audio.destination);
wave.start();

// Browsers allow sound only after a gesture, and they disagree on which.
for (const type of ["pointerdown", "pointerup", "touchend", "keydown"]) addEventListener(type, () => audio.resume(), true);

export function sound(hertz) {
  $("buzzer").classList.toggle("on", hertz > 0);
  if (hertz) wave.frequency.value = hertz;
  volume.gain.setTargetAtTime(hertz ? LOUDNESS : 0, audio.currentTime, FADE);
}

export function play(notes) {
  const now = audio.currentTime;
  for (const setting of [wave.frequency, volume.gain]) setting.cancelScheduledValues(now);
  volume.gain.setTargetAtTime(0, now, FADE);
  const pattern = [0]; // milliseconds of shaking and of rest, in turn
  let shakenUntil = 0;
  for (const { start, end, hertz, result } of notes) {
    wave.frequency.setValueAtTime(hertz, now + start);
    volume.gain.setTargetAtTime(LOUDNESS, now + start, FADE);
    volume.gain.setTargetAtTime(0, now + end - FADE, FADE);
    if (!result) continue;
    pattern.push(1000 * Math.max(0, start - shakenUntil), 1000 * (end - start));
    shakenUntil = end;
  }
  if (shakenUntil && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern.map(Math.round));
}
