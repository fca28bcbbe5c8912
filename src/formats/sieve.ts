// A small record of which runs of four bytes a text has, so that most searches that would find nothing need not read it.
import { FOLDED } from "./byte-search.ts";

const RUN = 4;
const BYTES_PER_BIT = 8;
const FEWEST_BITS = 64;

const rolled = (run: number, byte: number) => (run << 8) | (FOLDED[byte] as number);

/** Fibonacci hashing, which mixes all four bytes into the top bits. */
const bitOf = (run: number, bits: number) => Math.imul(run, 0x9e3779b1) >>> (Math.clz32(bits) + 1);

/** It has a bit set for each run, whatever its letter case, and takes about a fiftieth of the room. */
export function sieveOf(bytes: Uint8Array): Int32Array {
  const bits = 2 ** Math.ceil(Math.log2(Math.max(bytes.length / BYTES_PER_BIT, FEWEST_BITS)));
  const sieve = new Int32Array(bits / 32);
  for (let at = 0, run = 0; at < bytes.length; at++) {
    run = rolled(run, bytes[at] as number);
    const bit = bitOf(run, bits);
    (sieve[bit >>> 5] as number) |= 1 << bit;
  }
  return sieve;
}

/** Says no only where the sieve's bytes cannot hold `wanted`. */
export function letsThrough(sieve: Int32Array, wanted: Uint8Array): boolean {
  let run = 0;
  return wanted.every((byte, at) => {
    run = rolled(run, byte);
    const bit = bitOf(run, sieve.length * 32);
    return at < RUN - 1 || ((sieve[bit >>> 5] as number) & (1 << bit)) !== 0;
  });
}
