import type { ReactNode } from "react";
import { webUrl } from "../text/links.ts";

interface Props {
  url: string;
  className?: string;
  children?: ReactNode;
}

/** A URL that came from a user: a link if it is http or https, and otherwise plain text. */
export function WebLink({ url, className = "text-link", children = url }: Props) {
  const href = webUrl(url);
  if (!href) return children;
  return (
    <a href={href} target="_blank" rel="noreferrer" className={className}>
      {children}
    </a>
  );
}
