// Codex's rollout files. Their events repeat the messages and calls, so only counts and statuses are taken from those.
import type { ReadTrace } from "../../../model/assemble.ts";
import { isObject, parseJson } from "../../../model/json.ts";
import { InputError } from "../../../model/limits.ts";
import type { ToolCall, Trace } from "../../../model/trace.ts";
import { addResponsesItem } from "../apis/responses-items.ts";
import { usageOf, type Fields } from "../fields.ts";
import { eachObject, orSkip, splitAt, withFacts } from "../records.ts";
import type { Reader } from "../reader.ts";
import { Transcript } from "../transcript.ts";
import { asText, fieldsOf, filledText, numberOf, objectsOf, secondsOf } from "../values.ts";

const LINE_TYPES = new Set<unknown>(["session_meta", "response_item", "event_msg", "turn_context", "compacted"]);

/** The first rollouts had a plain header, followed by bare items. */
const isEarlyHeader = (line: Fields) =>
  "instructions" in line && "timestamp" in line && "id" in line && Object.keys(line).length <= 4 && !("input" in line);

const isLine = (line: unknown) =>
  isObject(line) && ((LINE_TYPES.has(line.type) && "payload" in line) || isEarlyHeader(line));

export const codex: Reader = {
  name: "Codex",
  holdsMany: true,
  isPiece: isLine,
  detects: (record) => Array.isArray(record) && isLine(record[0]),
  read: (lines, context) =>
    splitAt(lines, opensSession).flatMap((session, index) =>
      orSkip(`Session ${index + 1}`, context, () => readRollout(session)),
    ),
};

/** A forked session repeats its parent's header straight after its own. */
const opensSession = (line: Fields, current: Fields[]) =>
  line.type === "session_meta" &&
  current.at(-1)?.type !== "session_meta" &&
  fieldsOf(line.payload).id !== fieldsOf(current[0]?.payload).id;

function readRollout(lines: Fields[]): ReadTrace {
  const rollout = new Rollout();
  eachObject(lines, "Line", (line) => rollout.add(line));
  return rollout.finish();
}

/** Context that Codex sends in the user's name. It differs by machine, so it must not name the task. */
const INJECTED =
  /^\s*(?:<(?:environment_context|user_instructions|turn_aborted|subagent_notification|skill)>|# AGENTS\.md instructions)/;

class Rollout {
  private readonly transcript = new Transcript();
  private readonly calls = new Map<unknown, ToolCall>();
  private readonly failures = new Map<ToolCall, boolean>();
  private readonly facts: Partial<ReadTrace> = {};
  private agent: string | undefined;

  add(line: Fields): void {
    const payload = fieldsOf(line.payload);
    // Most events add no step, and reading a time is costly.
    if (line.type !== "event_msg" || endsEarly(payload))
      this.transcript.place({ agent: this.agent, start: secondsOf(line.timestamp) });
    if (line.type === "session_meta") this.addHeader(payload);
    else if (line.type === "turn_context") this.facts.model = filledText(payload.model) ?? this.facts.model;
    else if (line.type === "response_item") this.addItem(payload);
    else if (line.type === "event_msg") this.addEvent(payload);
    else if (line.type === "compacted") this.transcript.keep("compacted", asText(payload.message));
    else if (line.type !== undefined && line.payload === undefined) this.addItem(line);
  }

  finish(): ReadTrace {
    if (this.transcript.steps.length === 0) throw new InputError("The Codex session holds no messages.");
    for (const [call, failed] of this.failures) call.error = failed;
    return withFacts(this.transcript.finish(undefined), this.facts);
  }

  private addHeader(header: Fields): void {
    if (this.facts.metadata) return;
    const { subagent } = fieldsOf(header.source);
    const parent = filledText(fieldsOf(fieldsOf(subagent).thread_spawn).parent_thread_id);
    if (subagent) this.agent = filledText(header.agent_role) ?? filledText(header.agent_nickname) ?? "sub-agent";
    this.facts.metadata = { session: asText(header.id), ...(parent && { parent_session: parent }) };
    this.transcript.say("system", filledText(fieldsOf(header.base_instructions).text) ?? "");
  }

  private addItem(item: Fields): void {
    const { transcript } = this;
    if (item.type === "ghost_snapshot") return;
    const isInjected = item.role === "user" && INJECTED.test(asText(objectsOf(item.content)[0]?.text));
    const before = transcript.steps.length;
    addResponsesItem(transcript, isInjected ? { ...item, role: "system" } : item);
    const step = transcript.steps[before];
    if (step?.kind === "tool") this.calls.set(item.call_id, step);
    if (step?.kind === "tool" || item.role === "assistant") this.facts.ended = "done";
    const call = item.output !== undefined ? this.calls.get(item.call_id) : undefined;
    if (call && !this.failures.has(call)) this.mark(call, failureIn(call.result ?? ""));
  }

  private addEvent(event: Fields): void {
    if (event.type === "token_count") {
      // A running total, in which the input includes cached tokens and the output includes reasoning.
      this.facts.usage = usageOf(fieldsOf(event.info).total_token_usage) ?? this.facts.usage;
    } else if (endsEarly(event)) {
      this.transcript.keep(
        event.type === "error" ? "provider error" : "interrupted",
        asText(event.message ?? event.reason),
      );
      this.facts.ended = endingOf(event);
    } else if (asText(event.type).endsWith("_end")) this.mark(this.calls.get(event.call_id), failureOfEvent(event));
  }

  private mark(call: ToolCall | undefined, failed: boolean | undefined): void {
    if (call && failed !== undefined) this.failures.set(call, failed);
  }
}

const endsEarly = ({ type }: Fields) => type === "error" || type === "turn_aborted";

function endingOf({ type, codex_error_info: cause }: Fields): Trace["ended"] {
  return type === "turn_aborted" || cause === "context_window_exceeded" ? "limit" : "harness-error";
}

function failureOfEvent(event: Fields): boolean | undefined {
  const { Ok: result, Err: error } = fieldsOf(event.result);
  if (result || error) return Boolean(error ?? fieldsOf(result).isError);
  if (typeof event.success === "boolean") return !event.success;
  const code = numberOf(event.exit_code);
  return code === undefined ? undefined : code !== 0;
}

/** The exit code stands in a header above the command's own output, or in JSON around it. */
function failureIn(result: string): boolean | undefined {
  if (result.startsWith('{"output"')) {
    const code = numberOf(fieldsOf(fieldsOf(parseJson(result)).metadata).exit_code);
    return code === undefined ? undefined : code !== 0;
  }
  const head = result.slice(0, 300);
  const end = head.indexOf("Output:");
  const header = end < 0 ? head : head.slice(0, end);
  if (/^(?:apply_patch verification failed|exec_command failed|failed to parse function|aborted)/.test(header))
    return true;
  const code = /^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(header)?.[1];
  return code === undefined ? undefined : code !== "0";
}
