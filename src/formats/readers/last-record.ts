/**
 * Shares a look at a record among the readers that are asked about it in turn, and with the one that then reads it.
 * The record is let go once the work at hand is done, as it may be large.
 */
export function onceForEachRecord<Found>(look: (record: unknown) => Found): (record: unknown) => Found {
  let last: { record: unknown; found: Found } | undefined;
  const forget = () => (last = undefined);
  return (record) => {
    if (last === undefined) void Promise.resolve().then(forget);
    else if (last.record === record) return last.found;
    last = { record, found: look(record) };
    return last.found;
  };
}
