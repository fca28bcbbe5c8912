import { useState } from "react";
import { useConnections } from "../../state/connections.ts";
import { PROVIDERS } from "../../providers/connection.ts";
import { openConnections } from "../connections/open.ts";
import { EraseDialog } from "./EraseDialog.tsx";
import { Offline } from "./Offline.tsx";
import "./privacy.css";
import { Sent } from "./Sent.tsx";
import { Stored } from "./Stored.tsx";

export function PrivacyScreen() {
  const [asking, setAsking] = useState(false);
  return (
    <div className="page privacy stack">
      <div className="stack tight">
        <h1>Privacy and storage</h1>
        <p className="muted">
          Tracegrade has no server, no account and no analytics. This is what it holds in this browser, and what it has
          sent from here.
        </p>
      </div>
      <Stored />
      <Keys />
      <Sent />
      <Offline />
      <section className="screen-section" aria-label="Erase">
        <h2>Erase</h2>
        <div className="row wrap">
          <p className="muted grow">Removes all of the above from this browser. Other sites and apps are left alone.</p>
          <button className="button" onClick={() => setAsking(true)}>
            Erase everything…
          </button>
        </div>
      </section>
      {asking && <EraseDialog onClose={() => setAsking(false)} />}
    </div>
  );
}

function Keys() {
  const connections = Object.values(useConnections((state) => state.connections));
  return (
    <section className="screen-section" aria-label="Keys">
      <h2>Keys</h2>
      <div className="row wrap">
        <ul className="plain-list grow">
          {connections.length === 0 && <li className="muted">No provider is connected, and no key is kept.</li>}
          {connections.map(({ provider, baseUrl, key, keep }) => (
            <li key={provider}>
              {PROVIDERS[provider].label}, at {new URL(baseUrl).host}:{" "}
              <span className="muted">
                {key ? `key kept ${keep ? "on this device" : "for this tab only"}` : "no key"}
              </span>
            </li>
          ))}
        </ul>
        <button className="button" onClick={openConnections}>
          Connections
        </button>
      </div>
    </section>
  );
}
