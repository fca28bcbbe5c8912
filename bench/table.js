export const whole = (value) => Math.round(value).toLocaleString("en-US");

/** Prints a Markdown table, padded as Prettier would pad it. */
export function printTable(head, body) {
  const widths = head.map((_, column) => Math.max(3, ...[head, ...body].map((row) => row[column].length)));
  for (const row of [head, widths.map((width) => "-".repeat(width)), ...body]) {
    console.log(`| ${row.map((text, column) => text.padEnd(widths[column])).join(" | ")} |`);
  }
  console.log();
}
