export type Random = ReturnType<typeof randomFor>;

/** Each input has its own stream of numbers, so any one can be made again by itself. */
export function randomFor(seed: number, index: number) {
  let state = scramble(scramble(seed) + index);
  const below = (limit: number) => Math.floor((scramble((state = (state + 0x9e3779b9) | 0)) / 2 ** 32) * limit);
  return {
    below,
    oneIn: (times: number) => below(times) === 0,
    pick: <Item>(items: readonly Item[]) => items[below(items.length)],
  };
}

/** MurmurHash3's last step. */
function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}
