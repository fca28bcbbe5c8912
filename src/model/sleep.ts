/** With no delay, it ends the current task, so that input and drawing get their turn. */
export const sleep = (ms = 0) => new Promise<void>((resume) => setTimeout(resume, ms));

const TURN_MS = 25;

/** Gives a function to await between the steps of a long job. It ends the current task once that has had its turn. */
export function pacer(): () => Promise<void> {
  let began = Date.now();
  return async () => {
    if (Date.now() - began < TURN_MS) return;
    await sleep();
    began = Date.now();
  };
}

/** `map`, with a chance for other tasks between the items. */
export async function mapInTurns<Item, Result>(items: Item[], work: (item: Item) => Result): Promise<Result[]> {
  const giveWay = pacer();
  const results: Result[] = [];
  for (const item of items) {
    results.push(work(item));
    await giveWay();
  }
  return results;
}
