// Turns what a person dropped into plain files: archives are opened, and what cannot hold traces is set aside.
import { InputError, LIMITS } from "../model/limits.ts";
import { sumBy } from "../model/sum.ts";
import { byteSize, messageOf } from "../model/words.ts";
import { joinSubagentFiles } from "./readers/coding/claude-code-files.ts";
import { asUtf8, fileOf, isGzip, isZip, readBytes, SMALL_FILE, type FilePart } from "./text.ts";

export interface Unpacked {
  files: File[];
  /** `broken` marks a file that may well have held traces. */
  ignored: { name: string; cause: string; broken?: boolean }[];
}

const DEEPEST = 4;
const HEAD_BYTES = 512;
const KEPT_UNCOUNTED = 200_000_000;
// Other hidden folders stay, as coding agents keep their logs in them.
const HIDDEN = /(?:^|\/)(?:(?:__MACOSX|\.git|\.venv|node_modules)\/|\.[^/]*$)/;
const NO_TRACES =
  /\.(?:png|jpe?g|gif|webp|svg|pdf|html?|css|[cm]?[jt]sx?|py|pyc|sh|toml|ya?ml|lock|docx|pptx)$|(?:^|\/)(?:readme|licen[cs]e)(?:\.md|\.txt)?$/i;

/** Writes a file's bytes to the sink. */
type Inflate = (sink: WritableStream<Uint8Array<ArrayBuffer>>) => Promise<unknown>;

class PastLimit extends InputError {}

/** Whether a path within a folder or an archive is a system's own clutter. */
export const isHidden = (path: string) => HIDDEN.test(path);

/** Why a file that came within a folder or an archive is not opened, if its name tells. */
export const whyIgnored = (path: string) => (NO_TRACES.test(path) ? "Files of this kind hold no traces." : undefined);

/** Throws an InputError where the files unpack past `limit`. */
export async function unpack(files: File[], limit: number = LIMITS.importBytes): Promise<Unpacked> {
  const unpacker = new Unpacker(limit);
  for (const file of files) await unpacker.add(file, file.name, 0);
  return {
    files: unpacker.files.length > 1 ? await joinSubagentFiles(unpacker.files) : unpacker.files,
    ignored: unpacker.ignored,
  };
}

class Unpacker implements Unpacked {
  files: File[] = [];
  ignored: Unpacked["ignored"] = [];
  private bytes = 0;
  private readonly limit: number;

  constructor(limit: number) {
    this.limit = limit;
  }

  async add(file: File, path: string, depth: number): Promise<void> {
    try {
      const head = await readBytes(file, 0, HEAD_BYTES);
      if (!isGzip(head) && !isZip(head)) {
        const text = await asUtf8(file, head);
        if (depth > 0 && text === file && head.includes(0))
          this.ignored.push({ name: path, cause: "The file is binary." });
        else this.keep(text, depth);
      } else if (depth === DEEPEST) throw new InputError(`Archives are nested past the limit of ${DEEPEST} levels.`);
      else await (isZip(head) ? this.addZip(file, path, depth) : this.addGzip(file, path, depth));
    } catch (cause) {
      this.setAside(path, cause);
    }
  }

  private async addGzip(file: File, path: string, depth: number): Promise<void> {
    const inflate: Inflate = (sink) => file.stream().pipeThrough(new DecompressionStream("gzip")).pipeTo(sink);
    const parts = await this.inflated(inflate);
    const name = file.name.replace(/\.gz(?:ip)?$/i, "");
    if (/\.(?:tar|tgz)$/i.test(name)) throw new InputError("Tar archives are not read. Unpack it, or use zip.");
    await this.add(fileOf(parts, name, file.lastModified), path, depth + 1);
  }

  private async addZip(file: File, path: string, depth: number): Promise<void> {
    const { documentKind, entriesOf, smallContent } = await import("./archive.ts");
    const all = await entriesOf(file);
    const entries = all.filter(({ filename }) => !isHidden(filename));
    this.checkRoom(sumBy(entries, (entry) => entry.uncompressedSize));
    if (documentKind(all)) return this.keep(file, depth);
    if (entries.length === 0) throw new InputError("The archive holds no files.");
    for (const entry of entries) {
      const name = `${path}/${entry.filename}`;
      const cause = whyIgnored(entry.filename);
      if (cause) this.ignored.push({ name, cause });
      else {
        try {
          if (entry.encrypted) throw new InputError("The file has a password. Unpack it first.");
          const small = await smallContent(entry);
          if (small) this.count(small.length);
          const parts = small ? [small] : await this.inflated((sink) => entry.getData(sink));
          const baseName = entry.filename.slice(entry.filename.lastIndexOf("/") + 1);
          await this.add(fileOf(parts, baseName, entry.lastModDate.getTime()), name, depth + 1);
        } catch (thrown) {
          this.setAside(name, thrown);
        }
      }
    }
  }

  /**
   * Counts the bytes as they come, whatever the archive claims. A large file is only counted at first, and held once
   * it is known to fit.
   */
  private async inflated(inflate: Inflate, keepUpTo = KEPT_UNCOUNTED): Promise<FilePart[]> {
    let parts: FilePart[] = [];
    let size = 0;
    const write = (chunk: Uint8Array<ArrayBuffer>) => {
      this.checkRoom((size += chunk.length));
      if (size <= keepUpTo) parts.push(size <= SMALL_FILE ? chunk : new Blob([chunk]));
      else parts = [];
    };
    await inflate(new WritableStream({ write })).catch(async (cause: unknown) => {
      this.checkRoom(size);
      (await import("./archive.ts")).damaged(cause);
    });
    if (size > keepUpTo) return this.inflated(inflate, Infinity);
    this.bytes += size;
    return parts;
  }

  private keep(file: File, depth: number): void {
    if (depth === 0) this.count(file.size);
    this.files.push(file);
  }

  private count(bytes: number): void {
    this.checkRoom(bytes);
    this.bytes += bytes;
  }

  private checkRoom(bytes: number): void {
    if (this.bytes + bytes <= this.limit) return;
    throw new PastLimit(`The files come to more than the limit of ${byteSize(this.limit)} for one import, unpacked.`);
  }

  /** One bad file costs only itself. */
  private setAside(name: string, cause: unknown): void {
    if (cause instanceof PastLimit || !(cause instanceof InputError)) throw cause;
    this.ignored.push({ name, cause: messageOf(cause), broken: true });
  }
}
