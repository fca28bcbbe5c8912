import { liveQuery } from "dexie";
import { useEffect, useState } from "react";
import { messageOf } from "../../model/words.ts";
import { notify } from "../../state/notices.ts";
import { hasStorage, useSaving } from "../../state/saving.ts";

/** The result of a query, kept current as any tab writes. `query` must keep its identity between renders. */
export function useStored<T>(query: (id: string) => Promise<T>, id = ""): T | undefined {
  const [value, setValue] = useState<T>();
  const refused = useSaving((state) => state.refused);
  useEffect(() => {
    // Where storage is refused, a banner says so already.
    const error = async (cause: unknown) =>
      (await hasStorage()) && notify({ tone: "problem", text: `Could not read saved data: ${messageOf(cause)}` });
    const subscription = liveQuery(() => query(id)).subscribe({ next: setValue, error: (cause) => void error(cause) });
    return () => subscription.unsubscribe();
  }, [query, id, refused]);
  return value;
}
