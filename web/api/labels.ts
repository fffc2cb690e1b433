// The words for severities and types, in display order, that the widget and the dashboard share.
import type { ItemType, Severity } from "./index.ts";

export const SEVERITY_NAMES: Record<Severity, string> = {
  p0: "Critical",
  p1: "High",
  p2: "Normal",
  p3: "Low",
};

export const SEVERITY_LABELS: Record<Severity, string> = {
  p0: `P0 ${SEVERITY_NAMES.p0}`,
  p1: `P1 ${SEVERITY_NAMES.p1}`,
  p2: `P2 ${SEVERITY_NAMES.p2}`,
  p3: `P3 ${SEVERITY_NAMES.p3}`,
};

export const TYPE_LABELS: Record<ItemType, string> = {
  ui: "UI",
  backend: "Backend",
  usage: "Usage",
  ux: "UX",
};
