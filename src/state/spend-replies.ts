import type { ReplyStore } from "../providers/ask.ts";
import { db, type ReplyRow } from "../storage/db.ts";
import { Outbox } from "./outbox.ts";

const outbox = new Outbox("Some replies that you paid for were", (row: ReplyRow) => db.replies.put(row));

/** Replies belong to the suite that paid for them, and are erased with it. One that waits to be stored counts too. */
export const storedReplies = (suiteId: string): ReplyStore => ({
  async get(key) {
    const waiting = outbox.waiting.find((row) => row.key === key && row.suiteId === suiteId);
    // A fault of storage is reported by the `put` that follows.
    return (waiting ?? (await db.replies.get([suiteId, key]).catch(() => undefined)))?.reply;
  },
  put: (key, reply) => outbox.add({ suiteId, key, reply }),
});

export const countReplies = () => db.replies.count();
export const clearReplies = () => db.replies.clear();
