import { useState } from "react";
import { useStore } from "../ui/store.ts";
import { Chooser } from "./Chooser.tsx";
import { rank } from "./fuzzy.ts";
import { type Question, question } from "./pick.ts";

/** Shows what `pick` asks. */
export function Picker() {
  const asked = useStore(question);
  return asked && <Options key={asked.title} asked={asked} />;
}

function Options({ asked: { title, options, answer } }: { asked: Question }) {
  const [typed, setTyped] = useState("");
  const all = options.map(({ label, icon, code }, index) => ({
    id: String(index),
    group: "",
    label,
    icon,
    words: `${label} ${code ?? ""}`,
    keys: index < 9 && !typed ? (code?.at(-1) ?? String(index + 1)) : undefined,
    run: () => answer(index),
  }));
  const choices = rank(all, typed, ({ words }) => words);
  return (
    <Chooser
      digitsChoose
      label={title}
      placeholder={title}
      typed={typed}
      choices={choices}
      note={choices.length ? undefined : "Nothing matches."}
      onType={setTyped}
      onClose={() => answer(undefined)}
      onTaken={() => question.set(undefined)}
    />
  );
}
