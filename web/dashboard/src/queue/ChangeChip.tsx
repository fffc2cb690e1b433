import type { Links } from "@loopback/api";
import { GitBranch, GitCommitHorizontal, GitPullRequest } from "lucide-react";
import { WebLink } from "../ui/WebLink.tsx";

export const CHIP = "flex h-6 max-w-44 items-center gap-1.5 rounded-full border bg-card px-2";

export function ChangeChip({ links, isLink }: { links: Links; isLink: boolean }) {
  if (links.pr_url) {
    const number = /\/(\d+)\/?$/.exec(links.pr_url)?.[1];
    const chip = (
      <span className={CHIP}>
        <GitPullRequest />
        <span className="truncate">{number ? `PR #${number}` : "PR"}</span>
      </span>
    );
    if (!isLink) return chip;
    return (
      <WebLink url={links.pr_url} className="relative rounded-full hover:text-foreground">
        {chip}
      </WebLink>
    );
  }
  const name = links.commit?.slice(0, 7) ?? links.branch;
  if (!name) return null;
  return (
    <span className={CHIP}>
      {links.commit ? <GitCommitHorizontal /> : <GitBranch />}
      <span className="truncate font-mono">{name}</span>
    </span>
  );
}
