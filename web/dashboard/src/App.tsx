import { Route, Switch } from "wouter";
import { ItemPage } from "./item/ItemPage.tsx";
import { QueuePage } from "./queue/QueuePage.tsx";
import { Shell } from "./shell/Shell.tsx";

export function App() {
  return (
    <Shell>
      <Switch>
        <Route path="/queue/:id">{({ id }) => <ItemPage key={id} id={id} />}</Route>
        <Route component={QueuePage} />
      </Switch>
    </Shell>
  );
}
