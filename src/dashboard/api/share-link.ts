import type { Permission } from "../../../domain/share/link.ts";
import { shareLink } from "./session.ts";

/** What the page's share link says that it allows. It decides what is offered, and the server what is done. */
export function linkAllows(permission: Permission): boolean {
  const [claims = ""] = shareLink()?.split(".") ?? [];
  try {
    return JSON.parse(atob(claims.replaceAll("-", "+").replaceAll("_", "/"))).perm.includes(permission);
  } catch {
    return false;
  }
}
