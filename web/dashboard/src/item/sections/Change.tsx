import type { Links } from "@loopback/api";
import { Prose } from "../../ui/Prose.tsx";
import { WebLink } from "../../ui/WebLink.tsx";
import { Fact, Facts } from "./Facts.tsx";
import { Section } from "./Section.tsx";

export function Change({ links }: { links: Links }) {
  if (!Object.values(links).some(Boolean)) return null;
  const { diff_summary: summary, pr_url: pullRequest, repo, branch, commit } = links;
  return (
    <Section title="Linked change">
      <Facts>
        <Fact name="Summary">{summary && <Prose text={summary} />}</Fact>
        <Fact name="Pull request">{pullRequest && <WebLink url={pullRequest} />}</Fact>
        <Fact name="Repository">{repo && <WebLink url={repo} />}</Fact>
        <Fact name="Branch">{branch && <code>{branch}</code>}</Fact>
        <Fact name="Commit">{commit && <code>{commit}</code>}</Fact>
      </Facts>
    </Section>
  );
}
