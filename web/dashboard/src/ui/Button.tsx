import { clsx } from "clsx";
import type { ComponentProps } from "react";

type Props = ComponentProps<"button"> & {
  variant?: "primary" | "outline" | "quiet" | "destructive";
};

/** A disabled button ignores presses but keeps the focus, so the keyboard never loses its place. */
export function Button({ variant, disabled, onClick, className, ...props }: Props) {
  return (
    <button
      type="button"
      aria-disabled={disabled}
      data-variant={variant}
      onClick={disabled ? (event) => event.preventDefault() : onClick}
      className={clsx("lb-btn", className)}
      {...props}
    />
  );
}
