import { useState } from "react";
import { plural } from "../../model/words.ts";
import { SAMPLES, type Subject } from "../../review/analysis/name-groups.ts";
import type { TraceGroup } from "../../state/analysis.ts";
import { nameGroups } from "../../state/analysis-names.ts";
import { ModelPicker } from "../connections/ModelPicker.tsx";
import { useJob } from "../judges/use-job.ts";
import { useDefaultJudge } from "../judges/use-models.ts";
import { Dialog } from "../parts/Dialog.tsx";
import { Fault } from "../parts/Fault.tsx";
import { FieldGroup } from "../parts/Field.tsx";

interface Props {
  subject: Subject;
  groups: TraceGroup[];
  onClose: () => void;
}

export function NameDialog({ subject, groups, onClose }: Props) {
  const [chosen, setChosen] = useState<string>();
  const suggested = useDefaultJudge();
  const model = chosen ?? suggested;
  const { busy, fault, start } = useJob();
  return (
    <Dialog title="Name with a model" onClose={onClose}>
      <FieldGroup
        label="Model"
        hint={`It gets up to ${SAMPLES} short samples of each group, and does not change the groups.`}
      >
        <ModelPicker value={model} onChange={setChosen} />
      </FieldGroup>
      <div className="row">
        <button
          className="button primary"
          disabled={busy || !model}
          onClick={() => start(() => nameGroups(model, subject, groups).then(onClose))}
        >
          {busy ? "Naming…" : `Name ${plural(groups.length, "group")}`}
        </button>
      </div>
      <Fault text={fault} />
    </Dialog>
  );
}
