import { create } from "zustand";

/** Why this tab may store nothing more: a newer version has the database, or everything is being erased. */
export type Halt = "outdated" | "erasing" | "erased";

export const useHalt = create<{ halt?: Halt; trouble?: string }>(() => ({}));

export const isHalted = () => useHalt.getState().halt !== undefined;
