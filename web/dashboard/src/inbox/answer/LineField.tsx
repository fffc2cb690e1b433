import { Eye, RotateCcw } from "lucide-react";
import { useId } from "react";
import { isPassword } from "../ask.ts";
import { useInbox } from "../context.ts";
import { Notice } from "../Notice.tsx";
import type { FieldProps } from "./field.ts";

export function LineField({ ask, draft, isInvalid, onChange }: FieldProps) {
  const { texts } = useInbox();
  const warning = useId();
  const isSecret = isPassword(ask);
  const placeholders = {
    text: undefined,
    integer: texts.integerHint,
    float: texts.floatHint,
    password: ask.has_default ? texts.passwordDefault : undefined,
  };
  return (
    <>
      {ask.asked_again && <Notice icon={RotateCcw}>{texts.askedAgain}</Notice>}
      {isSecret && (
        <Notice id={warning} icon={Eye}>
          {texts.passwordWarning}
        </Notice>
      )}
      <input
        data-field
        // A number field would hide what was mistyped, and a phone's number pad has no minus.
        type={isSecret ? "password" : "text"}
        dir="auto"
        autoComplete="off"
        autoCapitalize="off"
        enterKeyHint="send"
        aria-label={texts.yourAnswer}
        aria-invalid={isInvalid}
        aria-describedby={isSecret ? warning : undefined}
        placeholder={placeholders[ask.input_type ?? "text"]}
        // React copies a controlled value into an attribute, where whatever reads the DOM finds it.
        value={isSecret ? undefined : draft.value}
        onChange={(event) => onChange({ value: event.target.value })}
        className="field h-10 text-base aria-invalid:border-destructive aria-invalid:outline-destructive touch:h-11"
      />
    </>
  );
}
