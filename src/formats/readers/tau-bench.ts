// The result files of https://github.com/sierra-research/tau-bench. The actions under `info` are the reference
// solution, not calls that the agent made, so they are the task's expected value.
import { isObject } from "../../model/json.ts";
import type { Json } from "../../model/trace.ts";
import { listed } from "../../model/words.ts";
import { applyFields, idField, wrongField, type Fields } from "./fields.ts";
import { addMessages } from "./messages.ts";
import type { Reader } from "./reader.ts";
import { Transcript } from "./transcript.ts";
import { fieldsOf } from "./values.ts";

export const tauBench: Reader = {
  name: "tau-bench",
  detects: (record) => isObject(record) && record.traj !== undefined,
  read(value) {
    const record = isObject(value) ? value : {};
    if (!Array.isArray(record.traj)) throw wrongField("traj", "a list of messages", record.traj);
    const info = isObject(record.info) ? record.info : {};

    const transcript = new Transcript();
    addMessages(transcript, record.traj);
    if (typeof info.error === "string") transcript.keep("harness error", info.error);

    const trace = transcript.finish(idField(record, "task_id"));
    if (info.error != null) trace.ended = "harness-error";
    // The harness works out a reward when the conversation ends, so it has none where the steps ran out first.
    else if (info.reward_info === null) trace.ended = "limit";
    const { instruction: input, actions, outputs } = fieldsOf(info.task);
    if (typeof input === "string") trace.recordedTask = { input };
    if (Array.isArray(actions)) {
      const expected = (Array.isArray(outputs) ? { actions, outputs } : { actions }) as Json;
      trace.recordedTask = { ...trace.recordedTask, expected };
    }
    const reward = record.reward === 0 && whyUnrewarded(fieldsOf(fieldsOf(info.reward_info).info));
    if (reward) trace.metadata = { score_reasons: { reward } };
    return [applyFields(trace, record)];
  },
};

function whyUnrewarded({ r_actions: actions, r_outputs: said, outputs }: Fields): string | undefined {
  const unsaid = Object.entries(fieldsOf(outputs)).flatMap(([text, found]) => (found === false ? `“${text}”` : []));
  if (unsaid.length > 0) return `The agent never said ${listed(unsaid, "or")}.`;
  // The check of the outputs overwrites that of the database, which is the only other cause.
  return actions === 0 || said === 1 ? "The database did not end as expected." : undefined;
}
