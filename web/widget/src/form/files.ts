// Takes in the person's files, within the hub's limits.

/** The hub takes ten, and one may be the screenshot. */
const MOST_FILES = 9;
const LARGEST_MB = 10;
const MB = 1024 * 1024;

/** Adds copies to `held`, since a file on disk may change before it is sent. Gives any complaints. */
export async function takeFiles(offered: File[], held: File[]): Promise<string[]> {
  const complaints: string[] = [];
  for (const file of offered) {
    const { name, type, size } = file;
    const bytes = size > LARGEST_MB * MB ? undefined : await file.arrayBuffer().catch(() => null);
    if (bytes === undefined) complaints.push(`${name} is over ${LARGEST_MB} MB.`);
    else if (!bytes?.byteLength) complaints.push(`${name} is empty, or is not a file.`);
    else if (held.length < MOST_FILES) held.push(new File([bytes], name, { type }));
    else complaints.push(`${name} is left out: a report takes ${MOST_FILES} files.`);
  }
  return complaints;
}

/** Word processors put a picture of the text beside the text itself, which is what was meant. */
export function pastedFiles({ types, files }: DataTransfer): File[] {
  return types.includes("text/html") && types.includes("text/plain") ? [] : [...files];
}

export function sizeOf({ size }: File): string {
  return size < MB ? `${Math.ceil(size / 1024)} KB` : `${(size / MB).toFixed(1)} MB`;
}

export function screenshotFile(dataUrl: string): File {
  const [, format = "png", data = ""] = /^data:image\/(\w+);base64,(.*)/.exec(dataUrl) ?? [];
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  const name = `screenshot.${format.replace("jpeg", "jpg")}`;
  return new File([bytes], name, { type: `image/${format}` });
}
