export const when = (time: number, timeStyle: "short" | "medium" = "short") =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle });
