// Opens an input as the page and the command line do.
import { readBackup } from "../../src/formats/backup.ts";
import { importFromFiles } from "../../src/formats/foreign/from-files.ts";
import { readTaskTable } from "../../src/formats/foreign/task-table.ts";
import { decodeLink } from "../../src/formats/link.ts";
import { readAll } from "../../src/formats/read.ts";
import { importSuite } from "../../src/formats/suite-import.ts";
import { fileOf } from "../../src/formats/text.ts";
import { unpack } from "../../src/formats/unpack.ts";
import { InputError } from "../../src/model/limits.ts";
import type { Suite } from "../../src/model/suite.ts";
import type { Trace } from "../../src/model/trace.ts";
import type { Input } from "./inputs.ts";
import { checkMessage, checkSaved, checkSuite } from "./rules.ts";
import type { Seed } from "./seeds.ts";

export const asFile = ({ name, bytes }: Seed) => fileOf([new Uint8Array(bytes)], name, 0);

/** Whether anything came of it. Throws for a fault. A suite is tried on `graded`, and traces are added to `read`. */
export async function opens(input: Input, graded: Trace[], read: Trace[]): Promise<boolean> {
  try {
    return await open(input, graded, read);
  } catch (thrown) {
    if (!(thrown instanceof InputError)) throw thrown;
    checkMessage(thrown.message, input);
    return false;
  } finally {
    checkPrototypes();
  }
}

function checkPrototypes(): void {
  for (const shared of [Object.prototype, Array.prototype, Object])
    for (const key in shared) throw new Error(`Every object now has the field ${key}.`);
}

async function open(input: Input, graded: Trace[], read: Trace[]): Promise<boolean> {
  const said = (messages: string[]) => messages.forEach((message) => checkMessage(message, input));
  const grades = (suite: Suite) => checkSuite(suite, graded, input).then(() => true);
  async function reads(file: Blob) {
    const { partBytes } = input;
    const { traces, skipped } = await readAll(file, partBytes ? () => partBytes : undefined);
    said(skipped.map(({ cause }) => cause));
    if (traces.length + skipped.length === 0) throw new Error("The file gave neither a trace nor a message.");
    checkSaved(traces, input);
    read.push(...traces);
    return traces.length > 0;
  }

  switch (input.kind) {
    case "suite":
      return grades((await importSuite(asFile(input))).suite);
    case "link":
      return grades(decodeLink(input.bytes.toString()));
    case "yaml": {
      const { suite, summary, notes } = await importFromFiles(asFile(input), input.beside.map(asFile), new Map());
      said([summary, ...notes]);
      return grades(suite);
    }
    case "tasks": {
      const { tasks, skipped } = await readTaskTable(asFile(input));
      said(skipped);
      return grades({ name: "Tasks", graders: [], tasks });
    }
    case "backup": {
      const { suites, runs } = await readBackup(asFile(input));
      for (const { suite } of suites) await grades(suite);
      for (const { traces } of runs) await reads(traces);
      return true;
    }
    default: {
      const { files, ignored } = await unpack([asFile(input)]);
      said(ignored.map(({ cause }) => cause));
      let gaveTraces = false;
      for (const file of files) gaveTraces = (await reads(file)) || gaveTraces;
      return gaveTraces;
    }
  }
}
