import type { Random } from "./random.ts";

type Holder = Record<string | number, unknown>;
export type Slot = [holder: Holder, key: string | number];

const NUMBERS = ["1e999", "-1e999", "1.7e308", "-1.7e308", "5e-324", "-0", "9007199254740993", "9".repeat(400), "NaN"];
/** JSON text that no value would be written as. It stands in the value as a mark until that is text. */
const LITERALS = [
  ...NUMBERS,
  ...[250, 252, 253, 254, 255, 256, 12_000].flatMap((depth) => [
    "[".repeat(depth) + "]".repeat(depth),
    `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`,
  ]),
];
const INHERITED = ["__proto__", "constructor", "toString", "valueOf", "toJSON", "length", "hasOwnProperty"];
const PLAIN = [
  null,
  true,
  false,
  0,
  1,
  -1,
  0.5,
  2 ** 32,
  8.7e15,
  "",
  " ",
  "0",
  "-1",
  "1e999",
  "{",
  "[]",
  "null",
  "(",
  "*",
];
const ODD_TEXT = ["\ud800", "a\udc00", "\uFEFFa", "\0", "a\r\nb", "$&", "9999-99-99T99:99:99Z", "9".repeat(400)];
const SHAPES = [
  "[]",
  "{}",
  "[null]",
  "[[]]",
  "[{}]",
  '[1,"a"]',
  '{"toString":1,"valueOf":1}',
  '{"__proto__":{"polluted":1}}',
];

export const withLiterals = (text: string) => text.replace(/"?LITERAL(\d+)X"?/g, (_, at) => LITERALS[at]);

const isHolder = (value: unknown): value is Holder => typeof value === "object" && value !== null;

export function slotsIn(holder: Holder, slots: Slot[] = []): Slot[] {
  for (const key of Array.isArray(holder) ? holder.keys() : Object.keys(holder)) {
    slots.push([holder, key]);
    const value = holder[key];
    if (isHolder(value)) slotsIn(value, slots);
  }
  return slots;
}

/** Plain assignment would take `__proto__` for the prototype. */
const put = (holder: Holder, key: string | number, value: unknown) =>
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });

const copyOf = (value: unknown) => (isHolder(value) ? JSON.parse(JSON.stringify(value)) : value);

/** Changes one place within `root`. `known` has the fields of every seed, so that formats get mixed. */
export function mutateValue(root: Holder, known: Slot[], random: Random): void {
  const { below, pick, oneIn } = random;
  const slots = slotsIn(root);
  if (slots.length === 0) return;
  const [holder, key] = pick(slots);
  const old = holder[key];
  const valueAt = ([from, name]: Slot) => copyOf(from[name]);
  const set = (value: unknown) => put(holder, key, value);
  const drop = () => (Array.isArray(holder) ? holder.splice(Number(key), 1) : delete holder[key]);
  const add = (name: string | number, value: unknown) =>
    Array.isArray(holder) ? holder.splice(Number(key), 0, value) : put(holder, name, value);
  const anyValue = () =>
    pick([
      () => pick(PLAIN),
      () => pick(oneIn(2) ? ODD_TEXT : INHERITED),
      () => JSON.parse(pick(SHAPES)),
      () => `LITERAL${below((oneIn(4) ? LITERALS : NUMBERS).length)}X`,
      () => valueAt(pick(oneIn(2) ? slots : known)),
    ])();

  if (typeof old === "string" && /^[{[]/.test(old) && oneIn(2)) return set(mutateSpelt(old, known, random));
  pick([
    () => set(anyValue()),
    () => set(anyValue()),
    () => set(anyValue()),
    () => set(pick([[old], { [key]: old }, JSON.stringify(old)])),
    drop,
    () => (drop(), add(oneIn(2) ? pick(INHERITED) : pick(known)[1], old)),
    () => add(oneIn(2) ? pick(INHERITED) : pick(known)[1], anyValue()),
    () => (oneIn(2) ? add(key, copyOf(old)) : ((slot) => add(slot[1], valueAt(slot)))(pick(known))),
    () => set(typeof old === "string" ? old.slice(0, below(old.length)) + pick(ODD_TEXT) : anyValue()),
    () => set(valueAt(pick(slots.filter(([, name]) => name === key)))),
    () => {
      // Every field of one name at once, as when a tool changes how it writes that field.
      const value = anyValue();
      for (const [other, name] of slots) if (name === key) put(other, name, copyOf(value));
    },
    () => tangle(slots, random) || set(anyValue()),
  ])();
}

/** Arguments and attributes are often JSON within a string. */
function mutateSpelt(text: string, known: Slot[], random: Random): string {
  let root;
  try {
    root = [JSON.parse(text)];
  } catch {
    return text.slice(1);
  }
  mutateValue(root, known, random);
  return withLiterals(JSON.stringify(root[0] ?? null));
}

/** Points parents at any id, which makes cycles, and spans that are their own parent. */
function tangle(slots: Slot[], { pick, oneIn }: Random): boolean {
  const parents = slots.filter(([, key]) => /parent/i.test(String(key)));
  const ids = slots.filter(([, key]) => /^(?:id|uuid|span_?id)$/i.test(String(key)));
  if (parents.length === 0 || ids.length === 0) return false;
  for (const [holder, key] of parents) {
    const [from, name] = pick(ids);
    if (!oneIn(3)) put(holder, key, copyOf(from[name]));
  }
  return true;
}
