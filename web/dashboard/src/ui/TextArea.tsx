import type { KeyboardEvent } from "react";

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
      className="field block field-sizing-content max-h-96 min-h-20 py-2"
      {...props}
    />
  );
}

function submitOnModifiedEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}
