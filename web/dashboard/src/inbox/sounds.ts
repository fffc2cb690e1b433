// The alerts, synthesised so that no audio file is shipped or fetched.

export const SOUND_NAMES = ["chime", "triple", "ping", "urgent"] as const;
export type SoundName = (typeof SOUND_NAMES)[number];

interface Sound {
  wave: OscillatorType;
  volume: number;
  /** Times are in seconds. */
  notes: { hertz: number; at: number; lasts: number }[];
}

const inTurn = (pitches: number[], step: number, lasts: number) =>
  pitches.map((hertz, index) => ({ hertz, at: index * step, lasts }));

const SOUNDS: Record<SoundName, Sound> = {
  chime: { wave: "sine", volume: 0.2, notes: inTurn([659, 831, 988], 0.12, 0.7) },
  triple: { wave: "triangle", volume: 0.25, notes: inTurn([784, 784, 784], 0.18, 0.14) },
  ping: { wave: "sine", volume: 0.25, notes: inTurn([1319], 0, 0.5) },
  urgent: { wave: "square", volume: 0.07, notes: inTurn([988, 740, 988, 740, 988], 0.13, 0.12) },
};

const ATTACK = 0.01;
const SILENT = 0.0001;
/** A browser that wants a click first never refuses. It would play the sound late, at that click. */
const PATIENCE_MS = 500;

let audio: AudioContext | undefined;

/** Resolves to whether it played: a page that nobody has clicked or typed in may have to be silent. */
export async function playSound(name: SoundName | "none"): Promise<boolean> {
  if (name === "none" || typeof AudioContext === "undefined") return false;
  audio ??= new AudioContext();
  await Promise.race([
    audio.resume().catch(() => undefined),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  if (audio.state !== "running") return false;

  const { wave, volume, notes } = SOUNDS[name];
  for (const { hertz, at, lasts } of notes) {
    const start = audio.currentTime + at;
    const tone = new OscillatorNode(audio, { type: wave, frequency: hertz });
    const envelope = new GainNode(audio, { gain: SILENT });
    envelope.gain
      .setValueAtTime(SILENT, start)
      .exponentialRampToValueAtTime(volume, start + ATTACK)
      .exponentialRampToValueAtTime(SILENT, start + lasts);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(start + lasts);
  }
  return true;
}
