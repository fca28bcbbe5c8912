/** A quick 64-bit fingerprint for cache keys and derived ids. It is no defence against a forger. */
export function fingerprint(text: string): string {
  let low = 0x811c9dc5 | 0;
  let high = 0x9e3779b9 ^ text.length;
  // Each step's shift is folded in at the next, where it need not wait for the character.
  let lowShifted = 0;
  let highShifted = 0;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    low = Math.imul(low ^ unit ^ lowShifted, 0x85ebca6b);
    lowShifted = low >>> 15;
    high = Math.imul(high ^ unit ^ highShifted, 0xc2b2ae35);
    highShifted = high >>> 13;
  }
  low ^= lowShifted;
  high ^= highShifted;
  return hex(Math.imul(low ^ (high >>> 16), 0x27d4eb2f)) + hex(Math.imul(high ^ (low >>> 16), 0x165667b1));
}

// `toString(16)` on a whole word costs more than hashing a short text does.
const BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
const hex = (word: number) =>
  `${BYTES[word >>> 24]}${BYTES[(word >>> 16) & 255]}${BYTES[(word >>> 8) & 255]}${BYTES[word & 255]}`;

/** The task id of a trace whose source gives none. */
export const idFromInput = (text: string) => `task-${fingerprint(text)}`;
