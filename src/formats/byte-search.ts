// Rules texts out of a search while they are still UTF-8, since decoding them costs several times more.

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
