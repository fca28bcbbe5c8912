import type { ReadTrace } from "../../model/assemble.ts";

export interface ReadContext {
  /** The file's name without its folder, for formats that keep the task's id there. It may be empty. */
  fileName: string;
  /** Reports one trace that cannot be read, where the record holds others that can. */
  skip(cause: string): void;
}

/** One format. A new one is a module that exports a Reader, and a line in `registry.ts`. */
export interface Reader {
  /** As shown to the user. */
  name: string;
  /** A quick look at the shape. It never throws. Every record comes by, and `in` is slower than reading a field. */
  detects(record: unknown): boolean;
  /** Reads the record whole, or throws an InputError. Traces that are read lazily report their faults to `context`. */
  read(record: unknown, context: ReadContext): Iterable<ReadTrace>;
  /**
   * For formats that spread a trace over many records. Where a file opens with such pieces, all its records come to
   * `detects` and `read` as one array.
   */
  isPiece?(record: unknown): boolean;
  /** One record, or one file of pieces, may hold many traces, so it may be larger than one trace may. */
  holdsMany?: boolean;
}
