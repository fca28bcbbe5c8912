import { LIMITS } from "../model/limits.ts";
import { checkSize } from "./size.ts";

// Strict, so that a file in another encoding is refused and never read with its accents replaced. It drops a BOM.
const decoder = new TextDecoder("utf-8", { fatal: true });

export const LINE_FEED = 0x0a;

/** Undefined where the bytes are not UTF-8. */
export function decode(bytes: Uint8Array): string | undefined {
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

export const SMALL_FILE = 1_000_000;
let lastSmall: { file: Blob; bytes: Uint8Array<ArrayBuffer> } | undefined;

/** A small file is fetched once for all the looks taken at it, as each fetch costs more than its bytes do. */
export async function readBytes(file: Blob, start: number, end: number): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > SMALL_FILE) return new Uint8Array(await file.slice(start, end).arrayBuffer());
  if (lastSmall?.file !== file) lastSmall = { file, bytes: new Uint8Array(await file.arrayBuffer()) };
  return lastSmall.bytes.subarray(start, end);
}

export type ReadBytes = typeof readBytes;

export type FilePart = Blob | Uint8Array<ArrayBuffer>;

/** Bytes that are at hand in one piece need not be fetched back from the file. */
export function fileOf(parts: FilePart[], name: string, lastModified: number): File {
  const file = new File(parts, name, { lastModified });
  const [bytes] = parts;
  if (parts.length === 1 && bytes instanceof Uint8Array) lastSmall = { file, bytes };
  return file;
}

export const nameOf = (file: Blob) => (file instanceof File ? file.name : "");

/** The same text in UTF-8, where a byte-order mark shows UTF-16, as PowerShell and Excel write it. */
export async function asUtf8<Given extends Blob>(file: Given, head?: Uint8Array): Promise<Given | File> {
  const [first, second] = head ?? (await readBytes(file, 0, 2));
  const encoding = first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff && "utf-16be";
  if (!encoding) return file;
  checkSize(file, LIMITS.documentBytes, "a file in UTF-16. Save it as UTF-8");
  const text = new TextDecoder(encoding).decode(await file.arrayBuffer());
  return new File([text], nameOf(file), { lastModified: file instanceof File ? file.lastModified : 0 });
}

export const withLineFeeds = (text: string) =>
  text.includes("\r") ? text.replaceAll("\r\n", "\n").replaceAll("\r", "\n") : text;

/** A blank line, or either end of a Markdown fence. */
export const isFiller = (line: string) => /^(?:(?:`{3,}|~{3,}) ?[\w-]*)?$/.test(line.trim());

/** Empties the lines of a fence around the text, so that line numbers stay as they are. */
export const withoutFence = (text: string) =>
  text.trimStart().startsWith("```") ? text.replace(/^[ \t]*`{3,} ?[\w-]*[ \t]*$/gm, "") : text;

export const isZip = ([p, k, third]: Uint8Array) => p === 0x50 && k === 0x4b && (third === 3 || third === 5);
export const isGzip = ([first, second]: Uint8Array) => first === 0x1f && second === 0x8b;
