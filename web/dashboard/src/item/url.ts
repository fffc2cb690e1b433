/** An item's page. */
export function itemUrl(id: string): string {
  return `/queue/${encodeURIComponent(id)}`;
}
