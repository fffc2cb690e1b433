import type { Role } from "@loopback/api";
import { KeyRound, LogOut } from "lucide-react";
import { useGrant } from "../hub/access.ts";
import { remove } from "../hub/request.ts";
import { Button } from "../ui/Button.tsx";
import { toast } from "../ui/toast.ts";

const ROLE_NAMES: Record<Role, string> = { read: "Read only", write: "Write", admin: "Admin" };

/** Whose named token this browser has, which explains whatever the page leaves out. */
export function SignedIn() {
  const { token, role, projects } = useGrant();
  if (!token) return null;
  const limits = [ROLE_NAMES[role], projects?.join(", ")].filter(Boolean).join(" · ");
  return (
    <section aria-label="Signed in" className="mb-1 flex items-center gap-2 border-b py-2 pl-2">
      <KeyRound className="text-muted-foreground" />
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{token}</p>
        <p title={limits} className="truncate text-xs text-muted-foreground">
          {limits}
        </p>
      </div>
      <Button variant="quiet" aria-label="Sign out" title="Sign out" onClick={() => void signOut()}>
        <LogOut />
      </Button>
    </section>
  );
}

async function signOut() {
  try {
    await remove("/access");
    location.assign("/queue");
  } catch (error) {
    toast({ tone: "error", message: `Not signed out. ${(error as Error).message}` });
  }
}
