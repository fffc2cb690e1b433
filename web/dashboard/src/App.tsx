import { Route, Switch, useLocation } from "wouter";
import { QueuePage } from "./queue/QueuePage.tsx";
import { lazyPage } from "./shell/lazyPage.tsx";
import { PageBoundary } from "./shell/PageBoundary.tsx";
import { Shell } from "./shell/Shell.tsx";
import { useSettled } from "./shell/useSettled.ts";
import { loadWidget } from "./shell/widget.ts";

const item = lazyPage(async () => (await import("./item/ItemPage.tsx")).ItemPage);
const insights = lazyPage(async () => (await import("./insights/InsightsPage.tsx")).InsightsPage);
const inbox = lazyPage(async () => (await import("./inbox/page/InboxPage.tsx")).InboxPage);

/** What the first rows need not wait for. */
function loadTheRest() {
  item.preload();
  void loadWidget();
}

export function App() {
  const [path] = useLocation();
  useSettled(loadTheRest);
  return (
    <Shell>
      <PageBoundary path={path}>
        <Switch>
          <Route path="/queue/:id">{({ id }) => <item.Page key={id} id={id} />}</Route>
          <Route path="/inbox/:id?">{({ id }) => <inbox.Page id={id} />}</Route>
          <Route path="/insights" component={insights.Page} />
          <Route component={QueuePage} />
        </Switch>
      </PageBoundary>
    </Shell>
  );
}
