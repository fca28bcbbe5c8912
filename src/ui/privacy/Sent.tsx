import { groupBy } from "../../model/group-by.ts";
import { count } from "../../model/words.ts";
import type { RequestKind } from "../../providers/sent.ts";
import { useSentLog } from "../../state/sent-log.ts";
import { when } from "../parts/when.ts";

const WHAT: Record<RequestKind, string> = {
  prompt: "Prompts",
  models: "Tests of the connection",
  probe: "Checks that the server is there",
};

export function Sent() {
  const entries = useSentLog((state) => state.entries);
  return (
    <section className="screen-section" aria-label="Sent from this browser">
      <h2>Sent from this browser</h2>
      {[...groupBy(entries, ({ address }) => address)].map(([address, own]) => (
        <table key={address} className="figure-table" aria-label={address}>
          <thead>
            <tr>
              <th scope="col" className="mono">
                {address}
              </th>
              <th scope="col">Requests</th>
              <th scope="col">Last</th>
            </tr>
          </thead>
          <tbody>
            {own.map(({ kind, count: requests, lastAt }) => (
              <tr key={kind}>
                <th scope="row">{WHAT[kind]}</th>
                <td>{count(requests)}</td>
                <td>{when(lastAt)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
      <p className="muted">
        {entries.length === 0
          ? "No request to a provider is on record."
          : "Prompts and tests carry the connection's key, if it has one. Every attempt counts, answered or not. This log holds no key and no prompt."}{" "}
        Otherwise the page asks only for its own files, from {location.host}.
      </p>
    </section>
  );
}
