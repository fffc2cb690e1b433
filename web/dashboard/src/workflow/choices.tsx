// The fixed values as options for `pick`.
import { SeverityMark } from "./SeverityMark.tsx";
import { StatusIcon } from "./StatusIcon.tsx";
import { TypeIcon } from "./TypeIcon.tsx";
import { SEVERITY_NAMES, STATUS_LABELS, TYPE_LABELS, valuesOf } from "./vocabulary.ts";

export const FIELD_NAMES = { status: "Status", severity: "Severity", type: "Type" };

export const CHOICES = {
  status: valuesOf(STATUS_LABELS).map((value) => ({
    value,
    label: STATUS_LABELS[value],
    icon: <StatusIcon status={value} />,
  })),
  severity: valuesOf(SEVERITY_NAMES).map((value) => ({
    value,
    label: SEVERITY_NAMES[value],
    icon: <SeverityMark severity={value} />,
    code: value,
  })),
  type: valuesOf(TYPE_LABELS).map((value) => ({
    value,
    label: TYPE_LABELS[value],
    icon: <TypeIcon type={value} />,
  })),
};
