export interface Command {
  group: string;
  label: string;
  /** Shown beside the label, and searched too. */
  hint?: string;
  run: () => unknown;
}

/** Those that hold every typed word. The closer a label is to the text, the earlier it comes. */
export function matching(commands: Command[], typed: string): Command[] {
  const text = typed.trim().toLowerCase();
  if (!text) return commands;
  const holdsAll = (within: string) => text.split(/\s+/).every((word) => within.toLowerCase().includes(word));
  const closeness = ({ group, label }: Command) =>
    [
      label.toLowerCase() === text,
      label.toLowerCase().startsWith(text),
      holdsAll(label),
      holdsAll(`${group} ${label}`),
    ].filter(Boolean).length;
  return commands
    .filter(({ group, label, hint = "" }) => holdsAll(`${group} ${label} ${hint}`))
    .sort((a, b) => closeness(b) - closeness(a));
}
