// The wrappings of OpenTelemetry spans: OTLP, Tempo, Jaeger, Phoenix, and what the SDKs print.
import { isObject } from "../../../model/json.ts";
import { InputError } from "../../../model/limits.ts";
import { kindOf } from "../../value-words.ts";
import { placed, type Fields } from "../fields.ts";
import { attributeFields, attributesOf, flatten, valueOf, type Attributes } from "./attributes.ts";
import { newSpan, type Span } from "./span.ts";
import { append } from "./span-values.ts";
import { nanosOf, timeOf } from "./times.ts";
import { decoded, fieldsOf, labelOf, objectsOf } from "../values.ts";

export interface OtelEvent {
  name: string;
  fields: Fields;
}

export interface OtelSpan extends Pick<Span, "trace" | "id" | "parent" | "name" | "start" | "end" | "error"> {
  attributes: Attributes;
  events: OtelEvent[];
}

export const SPAN_KIND = "openinference.span.kind";

/** The fields that lead from a document down to its spans and log records. */
const LISTS = [
  ["resourceSpans", "scopeSpans", "instrumentationLibrarySpans", "batches", "spans", "data"],
  ["resource_spans", "scope_spans", "resourceLogs", "scopeLogs", "logRecords"],
  ["resource_logs", "scope_logs", "log_records"],
].flat();

const contextOf = (span: Fields) => fieldsOf(span.context ?? span.spanContext ?? span._spanContext);
const traceIdOf = (span: Fields) => span.traceId ?? span.traceID ?? span.trace_id ?? span["context.trace_id"];
const spanIdOf = (span: Fields) => span.spanId ?? span.spanID ?? span.span_id ?? span["context.span_id"];

const isSpan = (value: Fields) =>
  (value.name !== undefined ||
    value.operationName !== undefined ||
    value.body !== undefined ||
    value.attributes !== undefined) &&
  (traceIdOf(value) ?? traceIdOf(contextOf(value))) !== undefined &&
  ((spanIdOf(value) ?? spanIdOf(contextOf(value))) !== undefined ||
    (value.id !== undefined && value.attributes !== undefined));

export function holdsSpans(value: unknown, levels = 5): boolean {
  if (!isObject(value) || levels === 0 || value.messages !== undefined) return false;
  if (
    value.resourceSpans !== undefined ||
    value.resourceLogs !== undefined ||
    value.resourceMetrics !== undefined ||
    isSpan(value)
  )
    return true;
  for (const field in value) {
    const held = value[field];
    if (Array.isArray(held) && LISTS.includes(field) && holdsSpans(held[0], levels - 1)) return true;
  }
  return holdsSpans(value.trace, levels - 1);
}

/** The lists that an envelope holds, in the order of `LISTS`. A span has fewer fields than there are names to try. */
function listsIn(value: Fields): string[] | undefined {
  let lists: string[] | undefined;
  for (const field in value) if (Array.isArray(value[field]) && LISTS.includes(field)) (lists ??= []).push(field);
  return lists && lists.length > 1 ? LISTS.filter((list) => lists.includes(list)) : lists;
}

/** Each span is adapted as soon as it is read, so that only one set of attributes is held at a time. */
export function otelSpansOf(records: unknown[], adapt: (span: OtelSpan) => Span): Span[] {
  const found: Fields[] = [];
  const logs = new Map<string, OtelSpan[]>();
  const visit = (value: Fields): void => {
    const lists = listsIn(value);
    if (lists) return lists.forEach((list) => objectsOf(value[list]).forEach(visit));
    if (isObject(value.trace)) return visit(value.trace);
    if (value.name !== undefined || value.operationName !== undefined) return void found.push(value);
    if (!isSpan(value)) return;
    const log = spanAt(value, found.length);
    log.events = [eventOf(value)];
    append(logs, keyOf(log), log);
  };
  records.forEach((record, index) => {
    if (isObject(record) && (holdsSpans(record) || LISTS.some((list) => list in record))) return visit(record);
    // The console exporters print metrics between the spans.
    if (isObject(record) && record.resource_metrics !== undefined) return;
    throw new InputError(`Record ${index + 1} is ${kindOf(record)} that holds no spans.`);
  });

  const withoutSpan = new Map(logs);
  const spans = found.map((value, index) => {
    const span = spanAt(value, index);
    const entries = logs.size > 0 ? logs.get(keyOf(span)) : undefined;
    if (entries) {
      span.events = span.events.concat(eventsIn(entries));
      withoutSpan.delete(keyOf(span));
    }
    return adapt(span);
  });
  for (const entries of withoutSpan.values()) {
    if (entries[0]) spans.push(adapt({ ...entries[0], events: eventsIn(entries) }));
  }
  return spans;
}

const keyOf = ({ trace, id }: OtelSpan) => `${trace} ${id}`;
const eventsIn = (logs: OtelSpan[]) => logs.flatMap((log) => log.events);

/** What a span has under any conventions. */
export function plainSpan({ trace, id, parent, name, start, end, error }: OtelSpan): Span {
  const span = newSpan(trace, id, name);
  span.parent = parent;
  span.start = start;
  span.end = end;
  span.error = error;
  return span;
}

function spanAt(value: Fields, index: number): OtelSpan {
  try {
    return spanOf(value);
  } catch (thrown) {
    throw placed(`Span ${index + 1}`, thrown);
  }
}

function spanOf(span: Fields): OtelSpan {
  const context = contextOf(span);
  const trace = labelOf(traceIdOf(span) ?? traceIdOf(context));
  const id = labelOf(spanIdOf(span) ?? spanIdOf(context) ?? span.id);
  if (trace === undefined || id === undefined) throw new InputError("It has no trace id or no span id.");
  const parent =
    span.parentSpanId ??
    span.parent_span_id ??
    span.parent_id ??
    span.parentId ??
    spanIdOf(fieldsOf(span.parent ?? span.parentSpanContext ?? (span.references && objectsOf(span.references)[0])));

  const began = span.startTimeUnixNano ?? span.start_time_unix_nano ?? span.startTime ?? span.start_time;
  const start = timeOf(began ?? span.timeUnixNano ?? span.timestamp, "start time");
  let end = timeOf(span.endTimeUnixNano ?? span.end_time_unix_nano ?? span.endTime ?? span.end_time, "end time");
  if (start !== undefined && typeof span.duration === "number") end ??= start + nanosOf(span.duration, 1e3);

  const attributes = attributesOf(span.attributes ?? span.tags);
  // A Phoenix data frame has a column for each attribute.
  if (span.attributes === undefined) {
    for (const key in span) if (key.startsWith("attributes.")) flatten(attributes, key.slice(11), span[key]);
  }
  if (span.span_kind != null) attributes.set(SPAN_KIND, attributes.get(SPAN_KIND) ?? span.span_kind);
  const logged = span.events ?? span.span_events ?? span.logs;
  const events = logged == null ? [] : objectsOf(logged).map(eventOf);
  const name = labelOf(span.name ?? span.operationName) ?? "";
  return {
    trace,
    id,
    parent: labelOf(parent),
    name,
    start,
    end,
    attributes,
    events,
    error: errorOf(span, attributes, events),
  };
}

function errorOf(span: Fields, attributes: Attributes, events: OtelEvent[]): string | undefined {
  const status = fieldsOf(span.status);
  const code =
    status.code ?? status.status_code ?? span.status_code ?? attributes.get("otel.status_code") ?? span.status;
  const failed =
    (code != null && /^2$|error$/i.test(labelOf(code) ?? "")) ||
    attributes.get("error") === true ||
    attributes.get("error.type");
  if (!failed) return undefined;
  const thrown = events.find(({ name }) => name === "exception")?.fields["exception.message"];
  const messages = [status.message, status.description, span.status_message, attributes.get("otel.status_description")];
  return labelOf([...messages, thrown, attributes.get("error.type")].find(Boolean)) ?? "";
}

function eventOf(event: Fields): OtelEvent {
  const fields = { ...attributeFields(event.attributes ?? event.fields), ...fieldsOf(decoded(valueOf(event.body))) };
  const name = [event.name, event.eventName, event.event_name, fields["event.name"], fields.event].find(Boolean);
  return { name: labelOf(name) ?? "", fields };
}
