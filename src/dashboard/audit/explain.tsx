import { CircleCheck, CircleX } from "lucide-react";
import { EVERY_ACCOUNT, useRead } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { count } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import "./audit.css";

interface Asked {
  subject: string;
  action?: string;
  /** Who would act. An operator passes guards that an account does not. */
  account?: string | null;
}

/** The guards of an action, in the order in which it would meet them now. */
export function Checklist({ subject, action, account }: Asked) {
  const as = (useSession()?.operator && account) || undefined;
  return (
    <Loaded from={useRead("explain", { subject, action, as }, EVERY_ACCOUNT)}>
      {({ action: explained, blockers, checks }) => (
        <div className="stack">
          <p>
            As things stand now, <code>{explained}</code> meets{" "}
            <strong>{blockers.length > 0 ? count(blockers.length, "blocker") : "no blocker"}</strong>.
          </p>
          <ol className="checklist">
            {checks.map(({ ok, code, message, fix }) => (
              <li key={`${code} ${message}`} data-ok={ok}>
                {ok ? (
                  <CircleCheck role="img" aria-label="Holds" />
                ) : (
                  <CircleX role="img" aria-label="Blocks" />
                )}
                <div>
                  <p>{message}</p>
                  {fix && <small>{fix}</small>}
                </div>
              </li>
            ))}
          </ol>
        </div>
      )}
    </Loaded>
  );
}
