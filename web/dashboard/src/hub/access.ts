// What this browser's token may do. The hub enforces it; the page only leaves out what would be refused.
import type { Grant, Role } from "@loopback/api";
import { useQuery } from "@tanstack/react-query";
import { get } from "./request.ts";

const ROLES: Role[] = ["read", "write", "admin"];

/** Until the hub has answered it is the usual case, so that nothing moves on a laptop's page. */
const UNLIMITED: Grant = { role: "admin" };

export function useGrant(): Grant {
  return useQuery({ queryKey: ["access"], queryFn: () => get<Grant>("/access") }).data ?? UNLIMITED;
}

export function useMay(role: Role): boolean {
  return ROLES.indexOf(useGrant().role) >= ROLES.indexOf(role);
}
