import { Component, type ReactNode, useState } from "react";
import { get } from "../hub/request.ts";
import { LoadFailure } from "../ui/LoadFailure.tsx";
import { PageHeader } from "./PageHeader.tsx";

interface Props {
  /** Another page gets a fresh start. */
  path: string;
  children: ReactNode;
}

interface State {
  path?: string;
  failed: boolean;
}

/** Keeps the frame standing when a page's code cannot be fetched, or throws. */
export class PageBoundary extends Component<Props, State> {
  override state: State = { failed: false };

  static getDerivedStateFromError(): State {
    return { failed: true };
  }

  static getDerivedStateFromProps({ path }: Props, state: State): State | null {
    return path === state.path ? null : { path, failed: false };
  }

  override render() {
    return this.state.failed ? <BrokenPage /> : this.props.children;
  }
}

function BrokenPage() {
  const [error, setError] = useState(
    new Error("The hub may be out of reach, or may have been updated."),
  );
  // A browser remembers a failed import, and an updated hub's parts do not fit this page, so only
  // a reload helps. Without a hub, though, a reload would trade the dashboard for an error page.
  const retry = () => get("/health").then(() => location.reload(), setError);
  return (
    <>
      <PageHeader>
        <h1 className="font-medium">Something went wrong</h1>
      </PageHeader>
      <div role="alert">
        <LoadFailure title="This page could not be shown" error={error} onRetry={retry} />
      </div>
    </>
  );
}
