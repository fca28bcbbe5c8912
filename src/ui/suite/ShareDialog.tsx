import { Download, Link } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { byteSize, messageOf, plural } from "../../model/words.ts";
import { useReadingHere } from "../../state/import-progress.ts";
import { attempt, notify } from "../../state/notices.ts";
import { currentView } from "../../state/route.ts";
import { prepareExport, type Export } from "../../state/sharing.ts";
import { runsInView, useWorkspace, type LoadedRun } from "../../state/workspace.ts";
import { Dialog } from "../parts/Dialog.tsx";
import { download, fileNameFor } from "../parts/download.ts";
import { Fault } from "../parts/Fault.tsx";
import { Checkbox } from "../parts/Field.tsx";
import { closeDialog, useDialog } from "../shell/dialogs.ts";

const SECRETS_SHOWN = 50;

/** Without `runs`, nothing is prepared yet. */
function useExport(runs: LoadedRun[] | undefined, mask: boolean) {
  const suite = useWorkspace((state) => state.suite);
  const request = useMemo(() => ({ suite, runs, mask }), [suite, runs, mask]);
  const [result, setResult] = useState<{ request: typeof request; ready?: Export; fault?: string }>();
  useEffect(() => {
    if (!request.runs) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    prepareExport(request.suite, request.runs, request.mask, signal).then(
      (ready) => signal.aborted || setResult({ request, ready }),
      (cause: unknown) => signal.aborted || setResult({ request, fault: messageOf(cause) }),
    );
    return () => controller.abort();
  }, [request]);
  return result?.request === request ? result : undefined;
}

export function ShareDialog() {
  const name = useWorkspace(({ suite }) => suite.name);
  const runs = useWorkspace((state) => state.runs);
  const isCopy = useDialog(({ open }) => open === "copy");
  // Runs that arrive while the dialog is open are included. Undefined is for no traces at all.
  const [leftOut, setLeftOut] = useState<string[] | undefined>(isCopy ? [] : undefined);
  const [mask, setMask] = useState(true);
  const chosen = useMemo(() => runs.filter(({ row }) => leftOut?.includes(row.id) === false), [runs, leftOut]);
  const waiting = useReadingHere() && chosen.length > 0;
  const { ready, fault } = useExport(waiting ? undefined : chosen, mask) ?? {};
  function include(on: boolean) {
    const inView = runsInView(runs, currentView().runs);
    setLeftOut(on ? runs.filter((run) => !inView.includes(run)).map(({ row }) => row.id) : undefined);
  }

  return (
    <Dialog title="Share this suite" onClose={closeDialog}>
      <p className="muted">
        The file holds the graders and tasks. Whoever opens it in Tracegrade gets the same verdicts on the same traces.
      </p>
      {runs.length > 0 && (
        <Checkbox
          label="Include traces"
          hint="Their labels and judges' verdicts go with them."
          checked={chosen.length > 0}
          onChange={include}
        />
      )}
      {runs.length > 1 && leftOut && chosen.length > 0 && !waiting && (
        <div className="field nested">
          {runs.map(({ row }) => (
            <Checkbox
              key={row.id}
              label={`${row.name} (${plural(row.traces, "trace")})`}
              checked={!leftOut.includes(row.id)}
              onChange={(on) => setLeftOut(on ? leftOut.filter((id) => id !== row.id) : [...leftOut, row.id])}
            />
          ))}
        </div>
      )}
      {(!mask || (ready && ready.secrets.length > 0)) && (
        <Checkbox
          label="Mask secrets"
          hint={
            mask
              ? "A verdict that rests on masked text comes back unscored."
              : "Anyone with the file or link can read the secrets."
          }
          checked={mask}
          onChange={setMask}
        />
      )}
      {ready && mask && <Secrets secrets={ready.secrets} />}
      <Fault text={fault} />
      <div className="row wrap">
        <button
          className="button primary"
          disabled={!ready}
          onClick={() => ready && download(ready.file, `${fileNameFor(name)}.json`)}
        >
          <Download /> Download
        </button>
        <span className="muted small">
          {ready ? byteSize(ready.file.size) : !fault && (waiting ? "Waiting for the import to end…" : "Preparing…")}
        </span>
      </div>
      {ready && <ShareLink link={ready.link} />}
    </Dialog>
  );
}

function Secrets({ secrets }: Pick<Export, "secrets">) {
  if (secrets.length === 0)
    return (
      <p className="muted small">
        No keys, tokens or passwords were found. Names and other personal details are not looked for.
      </p>
    );
  return (
    <ul className="plain-list card divided secrets small" aria-label="Secrets found" tabIndex={0}>
      {secrets.slice(0, SECRETS_SHOWN).map(({ kind, text, trace, places }) => (
        <li key={text}>
          <strong>{kind}</strong> <code>{text.slice(0, Math.min(6, text.length / 4))}••••</code>{" "}
          <span className="muted">
            in {trace === undefined ? "the suite" : `trace ${trace}`}
            {places > 1 && ` and ${plural(places - 1, "other place")}`}
          </span>
        </li>
      ))}
      {secrets.length > SECRETS_SHOWN && (
        <li>…and {plural(secrets.length - SECRETS_SHOWN, "more secret")}, all masked</li>
      )}
    </ul>
  );
}

function ShareLink({ link }: Pick<Export, "link">) {
  if (!link) return <p className="share-link muted small">This suite is too large for a link.</p>;
  const copy = () =>
    attempt("Could not copy the link", async () => {
      await navigator.clipboard.writeText(link);
      notify({ tone: "news", text: "Copied the link." });
    });
  return (
    <div className="share-link stack tight">
      <div className="row">
        <input
          className="input mono"
          aria-label="Link"
          readOnly
          value={link}
          onFocus={(event) => event.target.select()}
        />
        <button className="button" onClick={copy}>
          <Link /> Copy link
        </button>
      </div>
      <span className="muted small">The link itself holds the suite, without traces. No server sees it.</span>
    </div>
  );
}
