import { ArrowRight, Lock } from "lucide-react";
import { attempt } from "../../state/notices.ts";
import { PasteBox } from "./PasteBox.tsx";
import "./start.css";

const openExample = () =>
  attempt("Could not open the example", async () => (await import("./example.ts")).openExample());

export function StartScreen() {
  return (
    <div className="page start stack">
      <div className="stack tight">
        <h1>See where your agent went wrong</h1>
        <p className="muted lead">
          Paste a trace: the messages and tool calls of one agent run. Then write a grader, and read why each failure
          failed.
        </p>
      </div>
      <PasteBox focused />
      <button className="card padded row" onClick={openExample}>
        <span className="grow">
          <strong>Open a worked example</strong>
          <br />
          <span className="muted">Three agents end on the same sentence. Only one of them should pass.</span>
        </span>
        <ArrowRight />
      </button>
      <p className="muted">
        No traces yet? <a href="#/run">Run an agent in a ready-made world</a>, with or without a key.
      </p>
      <p className="muted">
        New to evals? <a href="#/learn">Learn by doing them</a>, in short lessons.
      </p>
      <p className="row muted small">
        <Lock />{" "}
        <span>
          No account and no server: your traces <a href="#/privacy">stay in this browser</a>.
        </span>
      </p>
    </div>
  );
}
