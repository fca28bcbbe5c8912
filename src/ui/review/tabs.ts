export const REVIEW_TABS = {
  queue: "Queue",
  labels: "Labels",
  calibration: "Calibration",
  panel: "No answer key",
  analysis: "Error analysis",
  record: "Record",
};
