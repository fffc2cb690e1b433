import type { Ask, Draft } from "../ask.ts";

/** Each kind of field takes these, and marks the control that gets the focus `data-field`. */
export interface FieldProps {
  ask: Ask;
  draft: Draft;
  isInvalid: boolean;
  onChange: (patch: Partial<Draft>) => void;
}
