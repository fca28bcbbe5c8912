// Reads the lists that records hold, and names the place of a fault.
import type { ReadTrace } from "../../model/assemble.ts";
import { isObject, setField } from "../../model/json.ts";
import { InputError } from "../../model/limits.ts";
import { kindOf } from "../value-words.ts";
import { placed, wrongField, type Fields } from "./fields.ts";
import type { ReadContext } from "./reader.ts";
import { fieldsOf, numberOf } from "./values.ts";

/** Adds those of `values` that are numbers. An earlier score keeps its name. */
export function addScores(scores: Record<string, number>, values: unknown): Record<string, number> {
  const given = fieldsOf(values);
  for (const name in given) {
    const score = numberOf(given[name]);
    if (score !== undefined && !Object.hasOwn(scores, name)) setField(scores, name, score);
  }
  return scores;
}

/** Sets the facts that the source has, and leaves the trace's own where it has none. */
export function withFacts(trace: ReadTrace, facts: Partial<ReadTrace>): ReadTrace {
  const target: Partial<Record<keyof ReadTrace, unknown>> = trace;
  let name: keyof ReadTrace;
  for (name in facts) {
    const fact = facts[name];
    if (fact !== undefined) target[name] = fact;
  }
  return trace;
}

/** Cuts a file's lines into sessions, each from a line that `opens` one. */
export function splitAt(lines: unknown, opens: (line: Fields, current: Fields[]) => boolean): Fields[][] {
  const sessions: Fields[][] = [];
  eachObject(lines, "Line", (line) => {
    const current = sessions.at(-1);
    if (current && !opens(line, current)) current.push(line);
    else sessions.push([line]);
  });
  return sessions;
}

/** Visits a list that a trace is made of. An item that cannot be read fails the trace, and is named. */
export function eachObject(list: unknown, noun: string, visit: (item: Fields, index: number) => void): void {
  if (!Array.isArray(list)) throw wrongField(`${noun.toLowerCase()}s`, "a list", list);
  list.forEach((item: unknown, index) => {
    try {
      visit(required(item), index);
    } catch (thrown) {
      throw placed(`${noun} ${index + 1}`, thrown);
    }
  });
}

/** Reads a list of traces. One that cannot be read is reported, and the others are kept. */
export function readEach(list: unknown[], noun: string, context: ReadContext, read: (item: Fields) => ReadTrace) {
  if (list.length === 0) throw new InputError(`The file holds no ${noun.toLowerCase()}s.`);
  return (function* () {
    for (let index = 0; index < list.length; index++) {
      let trace: ReadTrace | undefined;
      try {
        trace = read(required(list[index]));
      } catch (thrown) {
        reportFault(`${noun} ${index + 1}`, context, thrown);
      }
      if (trace) yield trace;
    }
  })();
}

export function orSkip(place: string, context: ReadContext, read: () => ReadTrace): ReadTrace[] {
  try {
    return [read()];
  } catch (thrown) {
    reportFault(place, context, thrown);
    return [];
  }
}

function reportFault(place: string, context: ReadContext, thrown: unknown): void {
  if (!(thrown instanceof InputError)) throw thrown;
  context.skip(`${place}: ${thrown.message}`);
}

export function required(item: unknown): Fields {
  if (!isObject(item)) throw new InputError(`It is ${kindOf(item)}, not an object.`);
  return item;
}
