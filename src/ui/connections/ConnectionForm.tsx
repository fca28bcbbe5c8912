import { useState } from "react";
import { messageOf, plural } from "../../model/words.ts";
import { DEFAULT_CONCURRENCY, PROVIDERS } from "../../providers/connection.ts";
import { ProviderError, type ProviderName } from "../../providers/model.ts";
import { adjust, connect, forget, useConnections } from "../../state/connections.ts";
import { Fault } from "../parts/Fault.tsx";
import { Checkbox, Field } from "../parts/Field.tsx";
import { NumberInput, TextInput } from "../parts/inputs.tsx";
import { PriceFields } from "./PriceFields.tsx";

const MOST_AT_ONCE = 64;
const LOCAL_HINT =
  "Ollama is at http://localhost:11434/v1, and LM Studio at http://localhost:1234/v1. The browser may ask to let this page reach your local network.";
const isInTheClear = (address: string) => /^http:\/\/(?!(localhost|127\.0\.0\.1|\[::1\])([:/]|$))/i.test(address);

export function ConnectionForm({ provider }: { provider: ProviderName }) {
  const saved = useConnections(({ connections }) => connections[provider]);
  const [baseUrl, setBaseUrl] = useState(saved?.baseUrl ?? PROVIDERS[provider].baseUrl);
  const [key, setKey] = useState("");
  const [unsaved, setUnsaved] = useState({ keep: false, concurrency: DEFAULT_CONCURRENCY });
  const [testing, setTesting] = useState(false);
  const [fault, setFault] = useState<string>();
  const { keep, concurrency } = saved ?? unsaved;
  const isOwnServer = provider === "compatible";
  const hasSavedKey = !!saved?.key && saved.baseUrl === baseUrl;

  function change(settings: Partial<typeof unsaved>) {
    setUnsaved({ ...unsaved, ...settings });
    adjust(provider, settings);
  }

  async function test() {
    setTesting(true);
    setFault(undefined);
    try {
      await connect({ provider, baseUrl, key, keep, concurrency });
      setBaseUrl(useConnections.getState().connections[provider]?.baseUrl ?? baseUrl);
      setKey("");
    } catch (cause) {
      setFault(cause instanceof ProviderError ? `${cause.message}\n${cause.remedy}` : messageOf(cause));
    }
    setTesting(false);
  }

  const address = (
    <Field label="Address" hint={isOwnServer ? LOCAL_HINT : "Change it only to go through a proxy of your own."}>
      {(id) => <TextInput id={id} mono value={baseUrl} onChange={setBaseUrl} />}
    </Field>
  );
  const keyHint = saved?.key && !hasSavedKey ? "The saved key is not sent to another address. Enter it again." : "";

  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        void test();
      }}
    >
      {isOwnServer && address}
      <Field label="API key" hint={keyHint}>
        {(id) => (
          <input
            id={id}
            className="input mono"
            type="password"
            autoComplete="off"
            placeholder={hasSavedKey ? "Saved" : isOwnServer ? "If the server needs one" : undefined}
            required={!isOwnServer && !hasSavedKey}
            value={key}
            onChange={(event) => setKey(event.target.value)}
          />
        )}
      </Field>
      {isInTheClear(baseUrl) && <p className="caution">The key and traces travel to this address unencrypted.</p>}
      <Checkbox
        label="Keep on this device"
        hint={keep ? "It is stored unencrypted in this browser." : "Otherwise it lasts for this tab."}
        checked={keep}
        onChange={(on) => change({ keep: on })}
      />
      <details>
        <summary className="muted small">Advanced</summary>
        <div className="stack more-settings">
          {!isOwnServer && address}
          <Field label="Calls at once">
            {(id) => (
              <NumberInput
                id={id}
                whole
                value={concurrency}
                fault={(n = 0) => (n < 1 || n > MOST_AT_ONCE) && `Enter a number from 1 to ${MOST_AT_ONCE}.`}
                onChange={(n = DEFAULT_CONCURRENCY) => change({ concurrency: n })}
              />
            )}
          </Field>
        </div>
      </details>
      {saved && saved.models.length > 0 && <Models provider={provider} names={saved.models} />}
      <Fault text={fault} />
      <div className="row wrap">
        <button className={saved ? "button" : "button primary"} disabled={testing}>
          {saved ? "Test again" : "Connect"}
        </button>
        {saved && (
          <button type="button" className="button" disabled={testing} onClick={() => forget(provider)}>
            Forget
          </button>
        )}
        <span className="muted small" role="status">
          {testing ? "Testing…" : !fault && saved && `Connected, with ${plural(saved.models.length, "model")}`}
        </span>
      </div>
    </form>
  );
}

function Models({ provider, names }: { provider: ProviderName; names: string[] }) {
  const [chosen, setChosen] = useState(names[0]);
  const model = `${provider}/${chosen}`;
  return (
    <details>
      <summary className="muted small">Models and prices</summary>
      <div className="stack more-settings">
        <select className="input" aria-label="Model" value={chosen} onChange={(event) => setChosen(event.target.value)}>
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <PriceFields key={model} model={model} />
      </div>
    </details>
  );
}
