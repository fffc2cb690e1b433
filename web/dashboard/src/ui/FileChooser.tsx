import type { Ref } from "react";

interface Props {
  /** A click on it opens the browser's dialog. */
  ref: Ref<HTMLInputElement>;
  onFiles: (files: File[]) => void;
}

export function FileChooser({ ref, onFiles }: Props) {
  return (
    <input
      ref={ref}
      type="file"
      multiple
      hidden
      onChange={({ target }) => {
        onFiles([...(target.files ?? [])]);
        // Or the same file could not be chosen again.
        target.value = "";
      }}
    />
  );
}
