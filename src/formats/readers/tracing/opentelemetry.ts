import type { Reader } from "../reader.ts";
import { tracesOf } from "./assemble.ts";
import { holdsSpans, otelSpansOf, SPAN_KIND } from "./envelopes.ts";
import { genAiSpan } from "./gen-ai.ts";
import { openInferenceSpan } from "./openinference.ts";
import { firstOf, oneOrMany } from "../values.ts";

/** One reader for both sets of conventions, since they share their envelopes and one trace may mix them. */
export const openTelemetry: Reader = {
  name: "OpenTelemetry/OpenInference",
  holdsMany: true,
  isPiece: (record) => holdsSpans(record),
  detects: (record) => holdsSpans(firstOf(record)),
  read(record, context) {
    const spans = otelSpansOf(oneOrMany(record), (span) => {
      const kind = span.attributes.get(SPAN_KIND);
      return kind === undefined || kind === "UNKNOWN" ? genAiSpan(span) : openInferenceSpan(span);
    });
    return tracesOf(spans, context);
  },
};
