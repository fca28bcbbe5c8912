import * as z from "zod/mini";
import { graderSchema } from "../model/grader-shape.ts";
import { suiteFileSchema } from "./suite-schema.ts";

/** The JSON Schema that is published as `suite.schema.json`. */
export function suiteJsonSchema(): object {
  // An id makes the graders one definition, shared by the suite and its tasks.
  const metadata = z.registry<{ id?: string; title?: string }>();
  metadata.add(graderSchema, { id: "grader" });
  metadata.add(suiteFileSchema, { title: "Tracegrade suite" });
  return z.toJSONSchema(suiteFileSchema, { metadata });
}
