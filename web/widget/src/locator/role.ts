import type { Locator } from "./readable.ts";

const BY_TAG: Record<string, string> = {
  a: "link",
  button: "button",
  select: "combobox",
  textarea: "textbox",
};

const BY_INPUT_TYPE: Record<string, string> = {
  button: "button",
  checkbox: "checkbox",
  email: "textbox",
  number: "spinbutton",
  radio: "radio",
  reset: "button",
  search: "searchbox",
  submit: "button",
  tel: "textbox",
  text: "textbox",
  url: "textbox",
};

/** Replaces a control's `type` with the ARIA role that it implies. */
export function withRole({ type = "text", ...locator }: Locator): Locator {
  const implied = locator.tag === "input" ? BY_INPUT_TYPE[type] : BY_TAG[locator.tag];
  return { ...locator, role: locator.role ?? implied };
}
