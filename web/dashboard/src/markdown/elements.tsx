// The element for each of the lexer's tokens.
import { clsx } from "clsx";
import { Square, SquareCheck } from "lucide-react";
import type { MarkedToken, Token, Tokens } from "marked";
import { Fragment, type ReactNode } from "react";
import { webUrl } from "../text/links.ts";
import { CodeBlock } from "../ui/CodeBlock.tsx";
import { WebLink } from "../ui/WebLink.tsx";

/** Anything nested deeper is shown as typed. */
const DEEPEST = 16;
const MOST_CELLS = 5000;
const ALIGNMENTS = { left: "text-left", center: "text-center", right: "text-right" };

export function elementsOf(tokens: Token[], depth = 0, isInLink = false): ReactNode {
  return tokens.map((token, index) => (
    <Fragment key={index}>
      {depth > DEEPEST ? token.raw : elementOf(token as MarkedToken, depth, isInLink)}
    </Fragment>
  ));
}

function elementOf(token: MarkedToken, depth: number, isInLink: boolean): ReactNode {
  const inside = (tokens: Token[]) => elementsOf(tokens, depth + 1, isInLink);
  switch (token.type) {
    case "space":
    case "def":
      return null;
    case "paragraph":
      return <p>{inside(token.tokens)}</p>;
    // No real heading, so that a text cannot disorder the outline of the page that holds it.
    case "heading":
      return (
        <p className={clsx("font-semibold not-first:pt-1.5", token.depth < 3 && "text-[1.1em]")}>
          {inside(token.tokens)}
        </p>
      );
    case "blockquote":
      return (
        <blockquote className="space-y-2 border-s-2 border-input ps-3 text-muted-foreground">
          {inside(token.tokens)}
        </blockquote>
      );
    case "code":
      return <CodeBlock text={token.text} className="rounded-md border bg-muted px-3 py-2" />;
    case "hr":
      return <hr />;
    case "list":
      return listOf(token, inside);
    case "checkbox": {
      const Box = token.checked ? SquareCheck : Square;
      const label = token.checked ? "Done" : "To do";
      return <Box role="img" aria-label={label} className="-ms-5 me-1.5 inline align-[-0.15em]" />;
    }
    case "table":
      return token.header.length * token.rows.length > MOST_CELLS ? (
        <CodeBlock text={token.raw} />
      ) : (
        tableOf(token, inside)
      );
    case "strong":
      return <strong className="font-semibold">{inside(token.tokens)}</strong>;
    case "em":
      return <em>{inside(token.tokens)}</em>;
    case "del":
      return <del>{inside(token.tokens)}</del>;
    case "codespan":
      return <code className="rounded border bg-muted px-1 text-[0.9em]">{token.text}</code>;
    case "br":
      return <br />;
    case "link":
      if (isInLink || !webUrl(token.href)) return token.raw;
      return (
        <WebLink url={token.href}>
          {token.text.trim() ? elementsOf(token.tokens, depth + 1, true) : token.href}
        </WebLink>
      );
    // Loading it would tell its server who reads, and when.
    case "image": {
      const label = `Image: ${token.text || token.href}`;
      if (!webUrl(token.href)) return token.raw;
      return isInLink ? label : <WebLink url={token.href}>{label}</WebLink>;
    }
    case "text":
      return token.tokens ? inside(token.tokens) : token.text;
    case "escape":
      return token.text;
    case "html":
      return token.block ? <p className="whitespace-pre-wrap">{token.raw.trimEnd()}</p> : token.raw;
    default:
      return token.raw;
  }
}

type Inside = (tokens: Token[]) => ReactNode;

function listOf({ ordered, start, items }: Tokens.List, inside: Inside): ReactNode {
  const List = ordered ? "ol" : "ul";
  return (
    <List
      start={start === "" ? undefined : start}
      className={clsx(
        "space-y-1 ps-6 marker:text-muted-foreground",
        ordered ? "list-decimal" : "list-disc",
      )}
    >
      {items.map(({ task, tokens }, index) => (
        <li key={index} className={clsx("*:not-first:mt-1", task && "list-none")}>
          {inside(tokens)}
        </li>
      ))}
    </List>
  );
}

function tableOf({ header, rows }: Tokens.Table, inside: Inside): ReactNode {
  const cells = (row: Tokens.TableCell[]) =>
    row.map(({ header: isHeader, align, text, tokens }, index) => {
      const Cell = isHeader && text ? "th" : "td";
      return (
        <Cell key={index} className={clsx("border px-2.5 py-1", ALIGNMENTS[align ?? "left"])}>
          {inside(tokens)}
        </Cell>
      );
    });
  return (
    <div tabIndex={0} className="overflow-x-auto">
      <table className="wrap-normal">
        <thead className="bg-muted **:font-medium">
          <tr>{cells(header)}</tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>{cells(row)}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
