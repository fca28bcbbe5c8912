// A sample's events repeat its messages. They are read for what the messages lack: times, tokens and sub-agents' calls.
import { isObject } from "../../../model/json.ts";
import type { Placing, Trace } from "../../../model/trace.ts";
import { totalUsage, type Fields } from "../fields.ts";
import { fieldsOf, filledText, listOf, numberOf, objectsOf, secondsOf } from "../values.ts";

/** The events before scoring began, so that a model grader is not taken for the agent. Older logs nest them. */
export function solverEvents(sample: Fields): Fields[] {
  const events: Fields[] = [];
  addUntilScoring(sample.events ?? fieldsOf(sample.transcript).events, events);
  return events;
}

/** Whether scoring began within the list. */
function addUntilScoring(list: unknown, events: Fields[]): boolean {
  for (const event of listOf(list)) {
    if (!isObject(event)) continue;
    if (event.type === "scorers" || event.type === "scorer") return true;
    events.push(event);
    if (event.events && addUntilScoring(event.events, events)) return true;
  }
  return false;
}

export function solverUsage(sample: Fields, events: Fields[], model: string | undefined): Trace["usage"] {
  const calls = events.filter(({ event }) => event === "model");
  const logged = totalUsage(calls.map(({ output }) => tokensOf(fieldsOf(output).usage)));
  return logged ?? tokensOf(fieldsOf(sample.model_usage)[model ?? ""]);
}

/** Whether cached and reasoning tokens are within the two counts differs by provider and version. The total tells. */
function tokensOf(value: unknown): Trace["usage"] {
  const usage = fieldsOf(value);
  if (usage.input_tokens == null) return undefined;
  const count = (field: string) => numberOf(usage[field]) ?? 0;
  const [input, output] = [count("input_tokens"), count("output_tokens")];
  const cached = count("input_tokens_cache_read") + count("input_tokens_cache_write");
  const outside = count("total_tokens") - input - output;
  const reasoning = count("reasoning_tokens");
  if (outside === reasoning) return { input, output: output + reasoning };
  if (outside === cached + reasoning) return { input: input + cached, output: output + reasoning };
  return { input: outside >= cached ? input + cached : input, output };
}

export const timesOf = (event: Fields | undefined): Placing => ({
  start: secondsOf(event?.timestamp),
  end: secondsOf(event?.completed),
});

export interface EventIndex {
  /** Model events by their reply's id, and tool events by their call's id. */
  byId: Map<unknown, Fields>;
  /** The calls that no message shows, by the id of the shown call that came last before them. */
  unshown: Map<unknown, { event: Fields; placing: Placing }[]>;
}

export function indexEvents(events: Fields[], shownCalls: Set<unknown>): EventIndex {
  const index: EventIndex = { byId: new Map(), unshown: new Map() };
  const spans = new Map<unknown, Placing>();
  let lastShown: unknown;
  for (const event of events) {
    if (event.event === "span_begin") {
      const outer = spans.get(event.parent_id) ?? {};
      // A call's own span adds a level for whatever runs within it.
      const depth = (outer.depth ?? 0) + (event.type === "tool" ? 1 : 0);
      spans.set(event.id, { depth, agent: event.type === "agent" && depth > 0 ? filledText(event.name) : outer.agent });
    } else if (event.event === "model") {
      const { id } = fieldsOf(objectsOf(fieldsOf(event.output).choices)[0]?.message);
      if (id != null) index.byId.set(id, event);
    } else if (event.event === "tool" && shownCalls.has(event.id)) {
      index.byId.set(event.id, event);
      lastShown = event.id;
    } else if (event.event === "tool") {
      const { agent, depth = 0 } = spans.get(event.span_id) ?? {};
      const calls = index.unshown.get(lastShown) ?? [];
      const { start, end } = timesOf(event);
      calls.push({ event, placing: agent ? { start, end, agent, depth: Math.max(1, depth - 1) } : { start, end } });
      index.unshown.set(lastShown, calls);
    }
  }
  return index;
}
