// Soft synthesised notes, for players who ask for them.

import { prefers } from "./preferences.js";

const TUNES = {
  pick: [440],
  pair: [523, 784],
  stock: [294, 330, 392],
  wrong: [196],
  won: [523, 659, 784, 1047, 1319],
  lost: [392, 330, 262],
};
const BEAT = 0.08;

let audio;

export function sound(name) {
  if (!prefers("sounds")) return;
  audio ??= new AudioContext();
  TUNES[name].forEach((frequency, index) => {
    const start = audio.currentTime + index * BEAT;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.06, start, 0.005);
    volume.gain.setTargetAtTime(0, start + 0.02, 0.07);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.5);
  });
}
