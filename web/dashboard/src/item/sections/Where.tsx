import type { Item } from "@loopback/api";
import { CodeBlock } from "../../ui/CodeBlock.tsx";
import { WebLink } from "../../ui/WebLink.tsx";
import type { Captured } from "../captured.ts";
import { Fact, Facts } from "./Facts.tsx";
import { Section } from "./Section.tsx";

export function Where({ item, captured }: { item: Item; captured: Captured }) {
  const { url, route, dom_selector: selector, replay_url: replay, screenshot_path: picture } = item;
  const { selection, elementHtml, viewport, userAgent } = captured;
  const facts = [
    selection,
    url,
    item.origin,
    route,
    selector,
    elementHtml,
    viewport,
    userAgent,
    replay,
    picture,
  ];
  if (!facts.some(Boolean)) return null;
  return (
    <Section title="Where">
      <Facts>
        <Fact name="Page">{url && <WebLink url={url} />}</Fact>
        <Fact name="Sent from">{item.origin}</Fact>
        <Fact name="Route">{route && <code>{route}</code>}</Fact>
        <Fact name="Selector">{selector && <code>{selector}</code>}</Fact>
        <Fact name="Element">{elementHtml && <CodeBlock text={elementHtml} />}</Fact>
        <Fact name="Selected text">{selection}</Fact>
        <Fact name="Viewport">{viewport}</Fact>
        <Fact name="Browser">{userAgent}</Fact>
        <Fact name="Replay">{replay && <WebLink url={replay} />}</Fact>
        <Fact name="Screenshot">{picture && <code>{picture}</code>}</Fact>
      </Facts>
    </Section>
  );
}
