import { Prose } from "../../ui/Prose.tsx";
import { Section } from "./Section.tsx";

export function Steps({ steps }: { steps: string[] }) {
  if (steps.length === 0) return null;
  return (
    <Section title="Steps">
      <ol className="list-decimal space-y-1.5 pl-6 marker:text-muted-foreground">
        {steps.map((step, index) => (
          <li key={index} className="pl-1">
            <Prose text={step} />
          </li>
        ))}
      </ol>
    </Section>
  );
}
