import { useState } from "react";
import { recall, remember } from "../../../widget/src/storage.ts";

/** A choice that this browser keeps. It is "" until one is made. */
export function usePreference(key: string): [string, (value: string) => void] {
  const [chosen, setChosen] = useState<{ key: string; value: string }>();
  function choose(value: string) {
    setChosen({ key, value });
    remember(key, value);
  }
  return [chosen?.key === key ? chosen.value : (recall(key) ?? ""), choose];
}
