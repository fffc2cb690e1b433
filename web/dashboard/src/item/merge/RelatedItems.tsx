import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { itemQuery } from "../../hub/queries.ts";
import { Section } from "../sections/Section.tsx";
import { itemUrl } from "../url.ts";

/** Past this many, an id stands for the title, which costs a request. */
const MOST_TITLED = 20;

export function RelatedItems({ title, ids = [] }: { title: string; ids?: string[] }) {
  if (ids.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="divide-y panel">
        {ids.map((id, index) => (
          <li key={id} className="px-3.5 py-2 touch:py-0">
            <ItemLink id={id} isTitled={index < MOST_TITLED} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function ItemLink({ id, isTitled = true }: { id: string; isTitled?: boolean }) {
  const { data: item } = useQuery({ ...itemQuery(id), enabled: isTitled });
  return (
    <Link href={itemUrl(id)} className="inline-flex items-center text-link touch:min-h-11">
      <bdi>{item?.title ?? id}</bdi>
    </Link>
  );
}
