const MOST_NAMES = 1000;
const LONGEST_NAME = 100;

/** Remembers what `describe` says of a type, a role or a field. A file uses the same few of them again and again. */
export function byName<Description>(describe: (name: string) => Description): (name: string) => Description {
  const known = new Map<string, Description>();
  return (name) => {
    let description = known.get(name);
    if (description !== undefined) return description;
    description = describe(name);
    if (known.size === MOST_NAMES) known.clear();
    if (name.length <= LONGEST_NAME) known.set(name, description);
    return description;
  };
}
