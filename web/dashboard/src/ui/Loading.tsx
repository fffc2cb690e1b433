/** Fades in late, so that an answer that comes at once is not preceded by a flicker. */
export function Loading() {
  return (
    <p
      role="status"
      className="py-24 text-center text-muted-foreground transition-opacity delay-500 starting:opacity-0"
    >
      Loading…
    </p>
  );
}
