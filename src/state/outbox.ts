import { clearFailure, setFailure, storageCause, whileSaving } from "./saving.ts";

/**
 * Stores items in order. One that fails waits here with all that follow it, until the next item or the user tries
 * again. So `write` must store all of an item or none of it.
 */
export class Outbox<Item> {
  readonly waiting: Item[] = [];
  #last: Promise<void> = Promise.resolve();

  /** `what` starts the sentence that tells of a failure, such as "Some labels were". */
  constructor(
    private readonly what: string,
    private readonly write: (item: Item) => Promise<unknown>,
  ) {}

  /** Resolves once the item is stored, or the user has been told that it is not. */
  add(item: Item): Promise<void> {
    this.waiting.push(item);
    return this.#flushUpTo(item);
  }

  #flushUpTo(last: Item | undefined): Promise<void> {
    const flush = async () => {
      try {
        const due = this.waiting.slice(0, last === undefined ? 0 : this.waiting.indexOf(last) + 1);
        for (const item of due) await this.write(item).then(() => this.waiting.shift());
        clearFailure(this.what);
      } catch (cause) {
        const retry = () => this.#flushUpTo(this.waiting.at(-1));
        setFailure(this.what, `${this.what} not saved: ${storageCause(cause)}.`, retry);
      }
    };
    return whileSaving(() => (this.#last = this.#last.then(flush)), { usersWork: true });
  }
}
