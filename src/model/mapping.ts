import * as z from "zod/mini";

export const USES = [
  "input",
  "answer",
  "messages",
  "expected",
  "task",
  "trial",
  "model",
  "variant",
  "score",
  "time",
  "cost",
] as const;

/** Keys from the outside in. A place in a list is its number as text, and a column is its name alone. */
const pathSchema = z.array(z.string());

/** How to read a table, or JSON in a shape that no reader knows. */
export const mappingSchema = z.strictObject({
  /** A table's columns. The mapping fits tables with these and no others. Absent for other JSON. */
  columns: z.optional(z.array(z.string())),
  sheet: z.optional(z.string()),
  /** The table's first row is data, and its columns go by number. */
  headless: z.optional(z.boolean()),
  /** Each row is a message, and the rows of a conversation make one record. */
  messageRows: z.optional(z.boolean()),
  /** Where the list of records is, in JSON that wraps one. */
  records: z.optional(pathSchema),
  fields: z.array(z.strictObject({ path: pathSchema, use: z.enum(USES) })),
});

export type Mapping = z.infer<typeof mappingSchema>;
export type MappedField = Mapping["fields"][number];
export type Use = MappedField["use"];
export type Path = MappedField["path"];

/** The part of a mapping that says where the records are. */
export type View = Pick<Mapping, "sheet" | "headless" | "messageRows" | "records">;

/** Several inputs are joined, several answers give a trace each, and scores go by their names. */
const REPEATABLE: Use[] = ["input", "answer", "score"];
const FOR_EACH_ANSWER: Use[] = ["time", "cost"];

export const samePath = (a: Path, b: Path) => a.length === b.length && a.every((key, at) => key === b[at]);

export const pathName = (path: Path) => path.join(".") || "the whole record";

/** Gives a path another use, or none. A use that only one path can have moves there. */
export function withUse(fields: MappedField[], path: Path, use: Use | undefined): MappedField[] {
  const answers = fields.filter((field) => field.use === "answer").length;
  const repeats = (one: Use) => REPEATABLE.includes(one) || (answers > 1 && FOR_EACH_ANSWER.includes(one));
  const stays = (old: MappedField) => !samePath(old.path, path) && (old.use !== use || repeats(old.use));
  return [...fields.filter(stays), ...(use ? [{ path, use }] : [])];
}

/** Whether the fields give a trace anything to show or to be known by. */
export const isUsable = (fields: MappedField[]) =>
  fields.some(({ use }) => use === "input" || use === "answer" || use === "messages" || use === "task");
