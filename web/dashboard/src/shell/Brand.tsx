import { Link } from "wouter";
import icon from "../../icon.svg";

export function Brand() {
  return (
    <Link
      href="/queue"
      className="mr-auto flex h-12 shrink-0 items-center gap-2 px-2 font-semibold -outline-offset-4"
    >
      <img src={icon} alt="" className="size-5.5" />
      Loopback
    </Link>
  );
}
