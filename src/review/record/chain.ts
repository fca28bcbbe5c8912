// A line is a JSON object that ends with its hash: the SHA-256 of the same line without that member.
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";

export interface Link {
  n: number;
  hash: string;
}

export const START: Link = { n: 0, hash: "0".repeat(64) };

const HASH_MEMBER = /^,"hash":"([0-9a-f]{64})"\}$/;
const HASH_MEMBER_LENGTH = ',"hash":""}'.length + 64;

// Web Crypto would not do: it is missing over plain HTTP, and waiting for it ends a database transaction.
const hashOf = (text: string) => bytesToHex(sha256(utf8ToBytes(text)));

/** `body` is an entry with its time, as JSON. */
export function chain(last: Link, body: string): Link & { line: string } {
  const n = last.n + 1;
  const open = `{"n":${n},${body.slice(1, -1)},"prev":"${last.hash}"`;
  const hash = hashOf(`${open}}`);
  return { n, hash, line: `${open},"hash":"${hash}"}` };
}

export const statedHash = (line: string) => HASH_MEMBER.exec(line.slice(-HASH_MEMBER_LENGTH))?.[1];

export const ownHash = (line: string) => hashOf(`${line.slice(0, -HASH_MEMBER_LENGTH)}}`);

export const closingLine = ({ n, hash }: Link) => `{"kind":"end","entries":${n},"hash":"${hash}"}`;

/** The closing line shows that no entry was cut from the end. */
export const recordText = (lines: string[]) =>
  [...lines, closingLine({ n: lines.length, hash: statedHash(lines.at(-1) ?? "") ?? START.hash }), ""].join("\n");
