import type { Item, ItemPage } from "@loopback/api";
import { useQuery } from "@tanstack/react-query";
import { Merge as MergeIcon } from "lucide-react";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { type Choice, Chooser } from "../../commands/Chooser.tsx";
import { useCommands } from "../../commands/useCommands.ts";
import { useItemSearch } from "../../commands/useItemSearch.ts";
import { get } from "../../hub/request.ts";
import { useMerge } from "../../hub/writes.ts";
import { Button } from "../../ui/Button.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { StatusIcon } from "../../workflow/StatusIcon.tsx";
import { itemUrl } from "../url.ts";

/** Closes the item as a duplicate of one that the reader picks, and goes there. */
export function Merge({ item }: { item: Item }) {
  const [isChoosing, setChoosing] = useState(false);
  const merge = useMerge(item.id);
  const choose = () => setChoosing(true);
  useCommands([{ id: "item.merge", title: "Merge into another item", group: "Item", run: choose }]);

  // The promise outlives this button, which goes as soon as the item is a duplicate.
  const mergeInto = (into: string) =>
    void merge.mutateAsync({ into }).then(
      ({ item: survivor }) => navigate(itemUrl(survivor.id)),
      () => undefined,
    );

  return (
    <div>
      <Button variant="quiet" disabled={merge.isPending} onClick={choose}>
        <MergeIcon />
        Merge into…
      </Button>
      <Failure what="Not merged." error={merge.error} />
      {isChoosing && (
        <Survivors item={item} onPick={mergeInto} onClose={() => setChoosing(false)} />
      )}
    </div>
  );
}

interface Props {
  item: Item;
  onPick: (id: string) => void;
  onClose: () => void;
}

function Survivors({ item, onPick, onClose }: Props) {
  const [typed, setTyped] = useState("");
  const { project } = item;
  const found = useItemSearch(typed, project);
  const first = useQuery({
    queryKey: ["list", "survivors", project],
    queryFn: () => get<ItemPage>("/feedback", { project, view: "list", limit: 10 }),
    gcTime: 0,
  });
  const { items, busy, error } = typed.trim()
    ? found
    : { items: first.data?.items ?? [], busy: first.isPending, error: first.error };
  const choices = items
    .filter(
      ({ id, merged_into, trusted }) =>
        id !== item.id && !merged_into && (trusted || !item.trusted),
    )
    .map(({ id, title, status, verified_by }): Choice => ({
      id,
      label: title,
      group: "The item that stays",
      icon: <StatusIcon status={status} verifiedBy={verified_by} />,
      outdated: busy,
      run: () => onPick(id),
    }));
  const whyEmpty = busy ? "Searching…" : "No other item of this project matches.";
  return (
    <Chooser
      label="Merge into"
      placeholder="Search by words or id"
      typed={typed}
      choices={choices}
      busy={busy}
      note={error?.message ?? (choices.length ? undefined : whyEmpty)}
      onType={setTyped}
      onClose={onClose}
    />
  );
}
