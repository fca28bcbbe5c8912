import { isDerivedId } from "../../model/trace.ts";
import type { Table } from "../../state/table.ts";

/** An id that was derived from the input tells a reader nothing, so the input's start stands for it. */
export const taskTitle = ({ summaries }: Table, task: string, rows: number[] = []) =>
  (isDerivedId(task) && summaries[rows[0] ?? -1]?.opening) || `Task ${task}`;
