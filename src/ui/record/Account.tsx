import { useMemo, useState } from "react";
import { plural } from "../../model/words.ts";
import { accountOf } from "../../review/record/account.ts";
import { againstKept, lastHash, NOT_PROVED, type Checked } from "../../review/record/verify.ts";
import { Field } from "../parts/Field.tsx";
import { TextInput } from "../parts/inputs.tsx";
import { VerdictIcon } from "../parts/VerdictIcon.tsx";

/** An altered record gets no account, since its figures would look as good as any. */
export function Account({ checked }: { checked: Checked }) {
  const parts = useMemo(() => accountOf(checked.entries), [checked]);
  const [kept, setKept] = useState("");
  if (checked.fault)
    return (
      <p className="callout row" data-status="fail" role="alert">
        <VerdictIcon status="fail" />
        {checked.fault.message}
      </p>
    );
  return (
    <>
      {parts.map(({ title, lines }, at) => (
        <section key={at} className="screen-section" aria-label={title}>
          <h3>{title}</h3>
          <ul className="plain-list stack tight">
            {lines.map((line, place) => (
              <li key={place}>{line}</li>
            ))}
          </ul>
        </section>
      ))}
      <section className="screen-section" aria-label="The chain">
        <h3>The chain</h3>
        <p className="row">
          <VerdictIcon status="pass" />
          Intact: {plural(checked.hashes.length, "entry", "entries")}. Keep the last hash somewhere else, such as in a
          mail to the client.
        </p>
        <code className="code-block record-hash">{lastHash(checked)}</code>
        <p className="muted">{NOT_PROVED}</p>
        <Field label="Compare with a hash that was kept">
          {(id) => <TextInput id={id} mono value={kept} onChange={setKept} />}
        </Field>
        <p role="status">{kept.trim() !== "" && againstKept(checked, kept).message}</p>
      </section>
    </>
  );
}
