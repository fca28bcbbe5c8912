// Tells JSON, a table and a chat apart, from the head of a file.
import { isPlainChat, speakersFault } from "./readers/plain-chat.ts";

const JSON_OPENING = /^\s*(?:\{|\[(?![A-Za-z][^\]\n]*\][,;\t])|`{3}|~{3})/;
const JSON_LINE = /^[ \t]{0,99}(?:\{\s*["'}]|\[\s*["'{[\]])/m;
const PROMPTFOO_KEY = /^(?:prompts|providers|tests):/m;
const YAML_LINE = /^(?:---|#.*|(?:- )?[\w.-]+:(?: .*)?|- .*|\s.*)$/;
const LINES_TRIED = 10;

export const opensAsJson = (text: string) => /^\s*(?:\{|\[\s*[{["])/.test(text);

export function kindOfText(head: string, fileName: string): "json" | "chat" | "table" | "yaml" | "prose" {
  if (opensAsJson(head)) return "json";
  if (/\.ya?ml$/i.test(fileName) && PROMPTFOO_KEY.test(head)) return "yaml";
  const namedTable = /\.[ct]sv$/i.test(fileName);
  if (!namedTable && isPlainChat(head)) return "chat";
  if (!namedTable && !/\.ya?ml$/i.test(fileName) && !JSON_LINE.test(head) && speakersFault(head)) return "chat";
  if (!/\S/.test(head) || (JSON_OPENING.test(head) && !namedTable)) return "json";

  const lines = head.split(/[\r\n]+/, LINES_TRIED).filter((line) => /\S/.test(line));
  if (!namedTable && lines.length > 1 && lines.every((line) => YAML_LINE.test(line))) return "yaml";
  // JSON may follow a remark, but an open quote before it shows that it stands in a cell.
  const json = head.search(JSON_LINE);
  if (!namedTable && json >= 0 && head.slice(0, json).split('"').length % 2 === 1) return "json";
  return namedTable || (lines.length > 1 && lines.some((line) => /[,;\t|]/.test(line))) ? "table" : "prose";
}
