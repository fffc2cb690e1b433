import { clsx } from "clsx";
import type { ComponentProps } from "react";

const VARIANTS = {
  primary: "bg-primary px-3 text-primary-foreground hover:bg-primary/85",
  outline: "border border-input bg-card px-3 hover:bg-accent",
  quiet:
    "min-w-8 px-2 text-muted-foreground hover:bg-accent hover:text-foreground pointer-coarse:min-w-11",
};

type Props = ComponentProps<"button"> & { variant?: keyof typeof VARIANTS };

/** A disabled button ignores presses but keeps the focus, so the keyboard never loses its place. */
export function Button({ variant = "outline", disabled, onClick, className, ...props }: Props) {
  return (
    <button
      type="button"
      aria-disabled={disabled}
      onClick={disabled ? (event) => event.preventDefault() : onClick}
      className={clsx(
        "inline-flex control-height shrink-0 cursor-pointer items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap",
        "aria-disabled:cursor-default aria-disabled:opacity-45",
        VARIANTS[variant],
        className,
      )}
      {...props}
    />
  );
}
