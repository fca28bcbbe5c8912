/// <reference lib="es2024.string" />
/// <reference lib="es2024.arraybuffer" />
// Many texts as one run of UTF-8 bytes, from which any one can be read back by itself.

/** Half of a surrogate pair has no UTF-8 form, so a text that holds one is stored `quoted`, as JSON. */
export type TextPlace = [start: number, end: number, quoted?: true];

type Block = Uint8Array<ArrayBuffer>;

const BLOCK_BYTES = 500_000;
const SPARE_BLOCKS = 16;
const MOST_BYTES_PER_UNIT = 3;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** What is written gets copied out, so blocks are used again: fresh memory costs more than the encoding that fills it. */
const spareBlocks: Block[] = [];

function recycle(blocks: Block[]) {
  for (const { buffer } of blocks)
    if (buffer.byteLength === BLOCK_BYTES && spareBlocks.length < SPARE_BLOCKS)
      spareBlocks.push(new Uint8Array(buffer));
}

/** Encodes into large blocks, since a buffer for each text costs more than the encoding. */
export class TextWriter {
  size = 0;
  readonly #full: Block[] = [];
  #block = new Uint8Array(0);
  #used = 0;

  /** Ends the writers, and joins what they hold. */
  static toBlob(...writers: TextWriter[]): Blob {
    const blocks = writers.flatMap((writer) => writer.#blocks());
    const blob = new Blob(blocks);
    recycle(blocks);
    return blob;
  }

  /** Ends the writer. The buffer is resizable, as only that kind can give its memory back before it is collected. */
  toBuffer(): ArrayBuffer {
    const joined = new Uint8Array(new ArrayBuffer(this.size, { maxByteLength: this.size }));
    const blocks = this.#blocks();
    let at = 0;
    for (const block of blocks) {
      joined.set(block, at);
      at += block.length;
    }
    recycle(blocks);
    return joined.buffer;
  }

  #blocks = () => [...this.#full, this.#block.subarray(0, this.#used)];

  write(text: string): TextPlace {
    const start = this.size;
    const isPlain = text.isWellFormed();
    this.append(isPlain ? text : JSON.stringify(text));
    return isPlain ? [start, this.size] : [start, this.size, true];
  }

  /** For text that is known to be well formed. */
  append(text: string): void {
    const room = text.length * MOST_BYTES_PER_UNIT;
    if (room > this.#block.length - this.#used) {
      this.#full.push(this.#block.subarray(0, this.#used));
      // Blocks start small, as a file with many models has as many writers at once.
      const spare = room <= BLOCK_BYTES ? spareBlocks.pop() : undefined;
      this.#block = spare ?? new Uint8Array(Math.max(room, Math.min(this.size * 4, BLOCK_BYTES)));
      this.#used = 0;
    }
    const { written } = encoder.encodeInto(text, this.#block.subarray(this.#used));
    this.#used += written;
    this.size += written;
  }
}

export function readText(bytes: Uint8Array, [start, end, quoted]: TextPlace): string {
  const text = decoder.decode(bytes.subarray(start, end));
  return quoted ? (JSON.parse(text) as string) : text;
}
