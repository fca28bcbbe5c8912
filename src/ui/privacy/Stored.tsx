import { useEffect, useState } from "react";
import { byteSize, messageOf } from "../../model/words.ts";
import { useConnections } from "../../state/connections.ts";
import { inCache, inDatabase, inWebStorage, type Holding } from "../../state/inventory.ts";
import { useOffline } from "../../state/reload.ts";
import { useSaving } from "../../state/saving.ts";
import { useSentLog } from "../../state/sent-log.ts";
import { usePanels } from "../../state/connections-panels.ts";

interface Inventory {
  database: Holding[];
  cache: Holding[];
  faults: string[];
  persistent: boolean;
}

async function takeInventory(): Promise<Inventory> {
  const faults: string[] = [];
  const note = (cause: unknown) => (faults.push(messageOf(cause)), []);
  const storage = navigator.storage as StorageManager | undefined;
  const [database, cache, persistent = false] = await Promise.all([
    inDatabase().catch(note),
    inCache().catch(note),
    storage?.persisted().catch(() => false),
  ]);
  return { database, cache, faults, persistent };
}

/** It reads every row, so it is taken again only when work ends or the user comes back, not at each write. */
function useInventory() {
  const [inventory, setInventory] = useState<Inventory>();
  const kept = useOffline((state) => state.kept);
  const saving = useSaving(({ pending }) => pending > 0);
  const connecting = usePanels(({ connections }) => connections);
  useEffect(() => {
    let current = true;
    const take = () => void takeInventory().then((found) => current && setInventory(found));
    take();
    addEventListener("focus", take);
    return () => {
      current = false;
      removeEventListener("focus", take);
    };
  }, [kept, saving, connecting]);
  return inventory;
}

export function Stored() {
  const inventory = useInventory();
  // Both are among the items that are counted.
  useConnections();
  useSentLog();
  return (
    <section className="screen-section" aria-label="Stored in this browser">
      <h2>Stored in this browser</h2>
      {inventory ? <Holdings {...inventory} /> : <p className="muted">Counting…</p>}
    </section>
  );
}

const Holdings = ({ database, cache, faults, persistent }: Inventory) => (
  <>
    <table className="figure-table">
      <thead>
        <tr>
          <th scope="col">What</th>
          <th scope="col">How much</th>
          <th scope="col">Rough size</th>
        </tr>
      </thead>
      <tbody>
        {[...database, inWebStorage(), ...cache].map(({ kind, amount, bytes }) => (
          <tr key={kind}>
            <th scope="row">{kind}</th>
            <td>{amount}</td>
            <td>{byteSize(bytes)}</td>
          </tr>
        ))}
      </tbody>
    </table>
    {faults.map((fault) => (
      <p key={fault} className="caution">
        Part of the storage could not be read, and is left out: {fault}
      </p>
    ))}
    <p className="muted">
      Lessons and the trash are counted too. Nothing is encrypted.{" "}
      {persistent
        ? "The browser has promised to keep it until you erase it."
        : "The browser may clear it when space runs short, so keep a backup."}
    </p>
  </>
);
