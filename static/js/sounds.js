// Soft sounds, for players who ask for them. Cards are puffs of noise, and a win or a loss is a few notes.

import { prefers } from "./preferences.js";

// The pitch of each puff, in hertz: a low one is a card that lands, and a high one a card that is flicked.
const PUFFS = {
  pick: [1700],
  turn: [2800],
  drop: [600],
  pair: [700, 520],
  deal: [2600, 2300, 2800, 2400, 2700, 2200, 2500],
};
const TUNES = { wrong: [196], won: [523, 659, 784, 1047, 1319], lost: [392, 330, 262] };
const PUFF_SECONDS = 0.055;
const NOTE_SECONDS = 0.08;
const TOO_LATE_MS = 1000;

let audio;
let hiss;

/** Safari lets sound begin only inside a tap, and stops it again after a call or a locked screen. */
function wakeAudio() {
  audio ??= new AudioContext();
  return audio.resume();
}

function playThrough(source, last, start, loudness, fade) {
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setTargetAtTime(loudness, start, 0.003);
  volume.gain.setTargetAtTime(0, start + 0.012, fade);
  last.connect(volume).connect(audio.destination);
  source.start(start);
  source.stop(start + 7 * fade);
}

function puff(frequency, start) {
  if (!hiss) {
    hiss = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
    hiss.getChannelData(0).forEach((_, index, samples) => (samples[index] = 2 * Math.random() - 1));
  }
  const noise = new AudioBufferSourceNode(audio, { buffer: hiss });
  const filter = noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency }));
  playThrough(noise, filter, start, 14 / Math.sqrt(frequency), 0.02); // a low band lets less noise through
}

function note(frequency, start) {
  const tone = new OscillatorNode(audio, { frequency });
  playThrough(tone, tone, start, 0.06, 0.07);
}

/** A sound that the browser holds back is dropped, and not played at the next tap. */
export async function sound(name) {
  if (!prefers("sounds")) return;
  const [awake, askedAt] = [wakeAudio(), performance.now()];
  await awake;
  if (performance.now() - askedAt > TOO_LATE_MS) return;
  PUFFS[name]?.forEach((frequency, turn) => puff(frequency, audio.currentTime + turn * PUFF_SECONDS));
  TUNES[name]?.forEach((frequency, turn) => note(frequency, audio.currentTime + turn * NOTE_SECONDS));
}

// On the window, so that the press which switches sounds on has done so by then.
for (const type of ["touchend", "click", "keydown"]) {
  addEventListener(type, ({ target }) => {
    if (prefers("sounds")) wakeAudio();
    if (type === "click" && target.closest("[data-switch][name=sounds]")) sound("deal");
  });
}
