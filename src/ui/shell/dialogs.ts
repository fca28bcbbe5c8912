import { create } from "zustand";

/** "copy" is "share" with all the runs chosen. */
type DialogName = "paste" | "share" | "copy" | "history" | "details" | "runs";

export const useDialog = create<{ open?: DialogName }>(() => ({}));

export const openDialog = (open: DialogName) => useDialog.setState({ open });
export const closeDialog = () => useDialog.setState({ open: undefined });

addEventListener("hashchange", closeDialog);
