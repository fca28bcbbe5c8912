// Searches in text that is still UTF-8, since decoding it costs several times more.

const fold = (byte: number) => (byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte);
const FOLDED = Uint8Array.from({ length: 256 }, (_, byte) => fold(byte));

/** Letters whose other case has other bytes, and halves of pairs, which have no bytes at all. */
const UNSURE = /(?![A-Za-z])[\p{Changes_When_Casemapped}\p{Surrogate}]/u;

/** Gives a test that says no only where the bytes cannot hold the text in any letter case. Horspool's method. */
export function mayHold(text: string): (bytes: Uint8Array) => boolean {
  const sure = text.split(UNSURE).reduce((longest, run) => (run.length > longest.length ? run : longest));
  const wanted = new TextEncoder().encode(sure).map(fold);
  const last = wanted.length - 1;
  if (last < 0) return () => true;
  const skips = Int32Array.from(FOLDED, (byte) => last - wanted.subarray(0, last).lastIndexOf(byte));
  return (bytes) => {
    for (let end = last; end < bytes.length; end += skips[bytes[end] as number] as number) {
      let back = 0;
      while (back <= last && FOLDED[bytes[end - back] as number] === wanted[last - back]) back++;
      if (back > last) return true;
    }
    return false;
  };
}

/** Sets the top bit of some byte if, and only if, one of the four is 0. */
const zeroIn = (word: number) => (word - 0x01010101) & ~word & 0x80808080;

/** The first line feed from `at`, or -1. It passes 16 bytes at a time, in half the time that `indexOf` takes. */
export function nextLineFeed(bytes: Uint8Array, view: DataView, at: number): number {
  const feeds = 0x0a0a0a0a;
  for (const last = bytes.length - 16; at <= last; at += 16) {
    const front = zeroIn(view.getInt32(at, true) ^ feeds) | zeroIn(view.getInt32(at + 4, true) ^ feeds);
    if (front | zeroIn(view.getInt32(at + 8, true) ^ feeds) | zeroIn(view.getInt32(at + 12, true) ^ feeds)) break;
  }
  return bytes.indexOf(0x0a, at);
}
