// Paths on the command line, as the Files that the readers take.
import { createReadStream, createWriteStream, openAsBlob, readdirSync, readFileSync, statSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { checkSize } from "../formats/size.ts";
import { isHidden } from "../formats/unpack.ts";
import { InputError, LIMITS } from "../model/limits.ts";

export const STANDARD_INPUT = "-";

/** Larger files stay on disk, and are read a part at a time. */
const HELD_BYTES = 4_000_000;
const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file or folder.",
  EACCES: "There is no permission to read it.",
  EISDIR: "It is a folder.",
};

/** Such a File cannot be sent to another thread, which opens its path instead. */
export const pathsOnDisk = new WeakMap<File, string>();

/** Made when it is needed, as that takes long. */
let collator: Intl.Collator | undefined;

/** The words for a fault in the input or the file system. Any other is thrown on. */
export function causeOf(thrown: unknown): string {
  if (thrown instanceof InputError) return thrown.message;
  if (thrown instanceof Error && thrown.name === "NotReadableError") return "The file changed while it was being read.";
  if (!(thrown instanceof Error && "syscall" in thrown && "code" in thrown)) throw thrown;
  return CAUSES[String(thrown.code)] ?? thrown.message;
}

export const isFolder = (path: string) => path !== STANDARD_INPUT && statSync(path).isDirectory();

/** In order of name, without hidden files. Links to folders are not followed, as they may form a ring. */
export function filesUnder(folder: string): string[] {
  const byName = (collator ??= new Intl.Collator("en", { numeric: true }));
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !isHidden(entry.isDirectory() ? `${entry.name}/` : entry.name))
    .sort((a, b) => byName.compare(a.name, b.name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesUnder(path);
      return statSync(path, { throwIfNoEntry: false })?.isFile() ? [path] : [];
    });
}

interface OpenFile {
  file: File;
  close?(): Promise<void>;
}

export async function openFile(path: string): Promise<OpenFile> {
  if (path === STANDARD_INPUT) return spool(process.stdin);
  const stats = statSync(path);
  if (!stats.isFile()) return spool(createReadStream(path));
  return { file: await fileAt(path, basename(path)) };
}

async function fileAt(path: string, name: string): Promise<File> {
  const stats = statSync(path);
  checkSize(stats, LIMITS.importBytes, "one import");
  if (stats.size <= HELD_BYTES) return new File([readFileSync(path) as BlobPart], name);
  const file = new File([(await openAsBlob(path)) as BlobPart], name);
  pathsOnDisk.set(file, path);
  return file;
}

/** A pipe can be read only once and may outgrow memory, so it goes to a temporary file. */
async function spool(stream: Readable): Promise<OpenFile> {
  const folder = await mkdtemp(join(tmpdir(), "tracegrade-"));
  const close = () => rm(folder, { recursive: true, force: true });
  try {
    const path = join(folder, "input");
    await pipeline(stream, withinLimit, createWriteStream(path));
    return { file: await fileAt(path, ""), close };
  } catch (cause) {
    await close();
    throw cause;
  }
}

async function* withinLimit(chunks: AsyncIterable<Uint8Array>) {
  let size = 0;
  for await (const chunk of chunks) {
    checkSize({ size: (size += chunk.length) }, LIMITS.importBytes, "one import");
    yield chunk;
  }
}
