import { submitOnModifiedEnter } from "./keyEvents.ts";

interface Props {
  label: string;
  placeholder: string;
  value: string;
  readOnly: boolean;
  onChange: (value: string) => void;
}

/** Grows with its text, and submits its form on Ctrl+Enter or Cmd+Enter. */
export function TextArea({ label, onChange, ...props }: Props) {
  return (
    <textarea
      aria-label={label}
      dir="auto"
      onChange={(event) => onChange(event.target.value)}
      onKeyDown={submitOnModifiedEnter}
      className="lb-textarea"
      {...props}
    />
  );
}
