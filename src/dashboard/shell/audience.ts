import type { Session } from "../api/session.ts";
import type { Audience } from "./routes.ts";

/** It only spares a person pages that would be refused. The server decides what a session may do. */
export const admits = (audience: Audience, session: Session | undefined): boolean =>
  !!{
    public: true,
    "signed-in": session,
    account: session?.account,
    operator: session?.operator,
    admin: session?.operator?.admin,
  }[audience];
