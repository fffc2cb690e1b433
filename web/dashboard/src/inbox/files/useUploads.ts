import { useQueryClient } from "@tanstack/react-query";
import { useRef, useState } from "react";
import type { Ask, AskFile } from "../ask.ts";
import { useInbox } from "../context.ts";
import { askKey } from "../queries.ts";

const LARGEST = 5 * 1024 * 1024;
const MOST = 20;

/** A file of the answer: one that the store has, or one on its way there. */
export type Chip = { key: string; stored: AskFile } | Upload;

interface Upload {
  key: string;
  file: File;
  /** Resolves to nothing if the upload fails. */
  arrival: Promise<AskFile | undefined>;
  stored?: AskFile;
  error?: Error;
}

export type Uploads = ReturnType<typeof useUploads>;

/** Files go to the store as they are added, so that they are part of the draft. */
export function useUploads(ask: Ask) {
  const { client, drafts, texts } = useInbox();
  const queries = useQueryClient();
  const lastKey = useRef(0);
  const [uploads, setUploads] = useState<Upload[]>([]);
  const [removed, setRemoved] = useState<string[]>([]);
  const [refusals, setRefusals] = useState<string[]>([]);

  // The store may list a file before its upload has been answered.
  const isUpload = ({ id, name, size }: AskFile) =>
    uploads.some(({ stored, file }) =>
      stored ? stored.id === id : file.name === name && file.size === size,
    );
  const chips: Chip[] = [
    ...ask.files
      .filter((stored) => !removed.includes(stored.id) && !isUpload(stored))
      .map((stored) => ({ key: stored.id, stored })),
    ...uploads,
  ];

  const refresh = () => void queries.invalidateQueries({ queryKey: askKey(ask.id) });
  const drop = (key: string) => setUploads((all) => all.filter((each) => each.key !== key));

  function upload(file: File) {
    const key = `upload-${++lastKey.current}`;
    const settle = (outcome: Partial<Upload>) =>
      setUploads((all) => all.map((each) => (each.key === key ? { ...each, ...outcome } : each)));
    const arrival = client.addFile(ask.id, file).then(
      (stored) => {
        settle({ stored });
        refresh();
        return stored;
      },
      (error: Error) => void settle({ error }),
    );
    setUploads((all) => [...all, { key, file, arrival }]);
  }

  function add(files: File[]) {
    drafts.begin(ask.id);
    const fitting = files.filter(({ size }) => size <= LARGEST);
    const taken = fitting.slice(0, Math.max(0, MOST - chips.length));
    taken.forEach(upload);
    const why = (file: File) => (fitting.includes(file) ? texts.tooMany : texts.tooLarge);
    const refused = files.filter((file) => !taken.includes(file));
    setRefusals(refused.map((file) => why(file)(file.name)));
  }

  function retry({ key, file }: Upload) {
    drop(key);
    upload(file);
  }

  async function remove(chip: Chip) {
    setRefusals([]);
    drop(chip.key);
    const stored = "arrival" in chip ? await chip.arrival : chip.stored;
    if (!stored) return;
    setRemoved((ids) => [...ids, stored.id]);
    // Even if the store keeps it, it is not sent: an answer names its files.
    await client.removeFile(ask.id, stored.id).then(refresh, () => undefined);
  }

  /** Waits for the uploads. An answer never goes without a file that its chips show. */
  async function finished(): Promise<{ id: string }[]> {
    const files = await Promise.all(
      chips.map(async (chip) => ("arrival" in chip ? chip.arrival : chip.stored)),
    );
    return files.map((file) => {
      if (!file) throw new Error(texts.filesNotUploaded);
      return { id: file.id };
    });
  }

  return { chips, refusals, add, retry, remove, finished };
}
