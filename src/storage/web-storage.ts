// The app's own items in local and session storage, which other apps on the same origin share.
type Area = "localStorage" | "sessionStorage";

export const OWN_PREFIX = "tracegrade:";

/** A browser that refuses storage throws on any use, and holds nothing. */
export function ownItems(area: Area): [key: string, value: string][] {
  try {
    return Object.entries<string>(window[area]).filter(([key]) => key.startsWith(OWN_PREFIX));
  } catch {
    return [];
  }
}

export function removeOwnItems() {
  for (const area of ["localStorage", "sessionStorage"] as const)
    for (const [key] of ownItems(area)) window[area].removeItem(key);
}
