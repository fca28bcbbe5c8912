// The figures of one case and suite, and what went wrong in getting them.
import { stripVTControlCharacters } from "node:util";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function medianOf(rounds, measure) {
  const results = [];
  while (results.length < rounds) results.push(await measure());
  return results.sort((a, b) => a.ms - b.ms)[rounds >> 1];
}

/** Throws unless `found` has each of the counts in `wanted`. */
export function expectCounts(found, wanted) {
  for (const [name, count] of Object.entries(wanted)) {
    if (found[name] !== count) throw new Error(`The count "${name}" is ${found[name]}, and should be ${count}.`);
  }
}

export class Column {
  figures = {};
  /** Messages, by the name of the step that failed. */
  faults = new Map();

  constructor(title) {
    this.title = title;
  }

  /** Keeps the figures that `measure` gives, or else its fault. Says whether it worked. */
  async record(step, measure) {
    console.error(`${this.title}: ${step}`);
    try {
      Object.assign(this.figures, await measure());
      return true;
    } catch (error) {
      const message = stripVTControlCharacters(error.cause?.message ?? error.message).replace(/\s+/g, " ");
      console.error(`  Failed: ${message}`);
      this.faults.set(step, message.slice(0, 400));
      return false;
    }
  }
}
