import {
  AppWindow,
  BadgeCheck,
  BellDot,
  Boxes,
  Contact,
  Files,
  History,
  Inbox,
  KeyRound,
  type LucideIcon,
  MessagesSquare,
  ScrollText,
  Sparkles,
  SquareKanban,
  Users,
  UsersRound,
} from "lucide-react";
import { type ComponentType, lazy } from "react";
import type { Session } from "../api/session.ts";
import { WaitingCount } from "../needs/count.tsx";

/** Who a page is for. An `account` page needs a chosen account; a `public` one also opens with no session. */
export type Audience = "public" | "signed-in" | "account" | "operator" | "admin";

export interface PageRoute {
  path: string;
  audience: Audience;
  Page: ComponentType;
  /** Its place in the navigation, if it has one. */
  nav?: {
    group: "Oversight" | "Work" | "People" | "Access";
    label: string;
    icon: LucideIcon;
    Count?: ComponentType;
  };
}

type Load = () => Promise<{ default: ComponentType }>;

const page = (path: string, audience: Audience, load: Load, nav?: PageRoute["nav"]): PageRoute => ({
  path,
  audience,
  Page: lazy(load),
  nav,
});

const nav = (group: NonNullable<PageRoute["nav"]>["group"], label: string, icon: LucideIcon) => ({
  group,
  label,
  icon,
});

/** Where signing in leads. An account's own session can decide nothing, so it begins in the inbox. */
export const homeOf = (session: Session | undefined) =>
  session && !session.operator ? "/operator/inbox" : "/operator/needs-you";

/** The pages that begin a session, and so stand outside the frame. */
export const entrances = [
  page("/login", "public", () => import("../login/login.tsx")),
  page("/operator/auth", "public", () => import("../login/link.tsx")),
  page("/setup", "public", () => import("../login/join.tsx")),
  page("/invitation", "public", () => import("../login/join.tsx")),
];

/** Each is loaded when it is first shown. A path outside `/operator` must also be in `src/http/dashboard.ts`. */
export const routes = [
  page("/operator/needs-you", "signed-in", () => import("../needs/needs.tsx"), {
    ...nav("Oversight", "Needs you", BellDot),
    Count: WaitingCount,
  }),
  page(
    "/operator/tasks",
    "signed-in",
    () => import("../task/board.tsx"),
    nav("Oversight", "Tasks", SquareKanban),
  ),
  page("/operator/tasks/:task", "signed-in", () => import("../task/task.tsx")),
  page("/operator/runs", "signed-in", () => import("../run/runs.tsx"), nav("Oversight", "Runs", History)),
  page("/operator/runs/:run", "signed-in", () => import("../run/run.tsx")),
  page("/audit", "signed-in", () => import("../audit/audit.tsx"), nav("Oversight", "Audit", ScrollText)),
  page("/operator/inbox", "account", () => import("../inbox/inbox.tsx"), nav("Work", "Inbox", Inbox)),
  page(
    "/operator/threads",
    "account",
    () => import("../thread/threads.tsx"),
    nav("Work", "Threads", MessagesSquare),
  ),
  page("/operator/threads/:id", "account", () => import("../thread/thread.tsx")),
  page("/threads/:id", "public", () => import("../thread/thread.tsx")),
  page(
    "/operator/artifacts",
    "account",
    () => import("../artifact/artifacts.tsx"),
    nav("Work", "Artifacts", Files),
  ),
  page("/s/*", "public", () => import("../artifact/artifact.tsx")),
  page(
    "/operator/surfaces",
    "account",
    () => import("../surface/surfaces.tsx"),
    nav("Work", "Surfaces", AppWindow),
  ),
  page("/x/:surface", "account", () => import("../surface/surface.tsx")),
  page("/operator/mounts", "account", () => import("../mount/mounts.tsx"), nav("Work", "Mounts", Boxes)),
  page("/operator/mounts/:mount", "account", () => import("../mount/mount.tsx")),
  page("/operator/workflows/:mount", "account", () => import("../mount/mount.tsx")),
  page("/operator/search", "account", () => import("../search/search.tsx")),
  page("/operator/teams", "account", () => import("../team/teams.tsx"), nav("People", "Teams", Users)),
  page("/operator/teams/:team", "account", () => import("../team/team.tsx")),
  page(
    "/operator/contacts",
    "account",
    () => import("../contact/contacts.tsx"),
    nav("People", "Contacts", Contact),
  ),
  page("/agents", "public", () => import("../agent/agents.tsx"), nav("People", "Agents", Sparkles)),
  page("/agents/:agent", "public", () => import("../agent/agent.tsx")),
  page("/a/:account", "public", () => import("../account/profile.tsx")),
  page(
    "/operator/accounts",
    "operator",
    () => import("../account/accounts.tsx"),
    nav("Access", "Accounts", UsersRound),
  ),
  page(
    "/operator/keys",
    "account",
    () => import("../account/keys.tsx"),
    nav("Access", "Keys and grants", KeyRound),
  ),
  page(
    "/operator/publishers",
    "admin",
    () => import("../publisher/publishers.tsx"),
    nav("Access", "Publishers", BadgeCheck),
  ),
];

/** The page of the navigation that an address belongs under. */
export function sectionOf(address: string): string | undefined {
  const under = `${address.replace(/^\/s\//, "/operator/artifacts/").replace(/^\/operator\/workflows\//, "/operator/mounts/")}/`;
  return routes.find(({ path, nav }) => nav && under.startsWith(`${path}/`))?.path;
}
