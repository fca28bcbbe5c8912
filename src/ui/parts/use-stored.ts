import { liveQuery } from "dexie";
import { useEffect, useState } from "react";
import { messageOf } from "../../model/words.ts";
import { notify } from "../../state/notices.ts";
import { useSaving } from "../../state/saving.ts";

/** The result of a query, kept current as any tab writes. `query` must keep its identity between renders. */
export function useStored<T>(query: (id: string) => Promise<T>, id = ""): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    // Where storage is refused, a banner says so already.
    const error = (cause: unknown) =>
      useSaving.getState().refusal ??
      notify({ tone: "problem", text: `Could not read saved data: ${messageOf(cause)}` });
    const subscription = liveQuery(() => query(id)).subscribe({ next: setValue, error });
    return () => subscription.unsubscribe();
  }, [query, id]);
  return value;
}
