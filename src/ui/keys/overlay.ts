import { create } from "zustand";

export const useOverlay = create<{ open?: "palette" | "shortcuts" }>(() => ({}));

export const openPalette = () => useOverlay.setState({ open: "palette" });
export const listShortcuts = () => useOverlay.setState({ open: "shortcuts" });
export const closeOverlay = () => useOverlay.setState({ open: undefined });

addEventListener("hashchange", closeOverlay);
