import { LogOut } from "lucide-react";
import { Link, useLocation } from "wouter";
import { call } from "../api/call.ts";
import { queries } from "../api/queries.ts";
import { forgetSession, type Session } from "../api/session.ts";
import { Action } from "../ui/button.tsx";
import { AccountSwitch } from "./account-switch.tsx";
import { admits } from "./audience.ts";
import { routes, sectionOf } from "./routes.ts";
import { SearchBox } from "./search-box.tsx";
import { ThemeSwitch } from "./theme.tsx";

/** The browser forgets the session even if the server cannot be told. */
async function signOut({ token, operator }: Session) {
  await call(operator ? "operator.logout" : "auth.logout", {}).finally(() => {
    forgetSession(token);
    queries.clear();
  });
}

export function Sidebar({ session }: { session: Session }) {
  const [here] = useLocation();
  const { operator, account } = session;
  const links = routes.flatMap(({ path, audience, nav }) =>
    nav && admits(audience, session) ? [{ path, ...nav }] : [],
  );
  return (
    <aside className="sidebar">
      <AccountSwitch session={session} />
      {account && <SearchBox />}
      <nav aria-label="Pages">
        {[...new Set(links.map(({ group }) => group))].map((group) => (
          <ul key={group} aria-label={group}>
            {links
              .filter((link) => link.group === group)
              .map(({ path, label, icon: Icon, Count }) => (
                <li key={path}>
                  <Link href={path} aria-current={sectionOf(here) === path ? "page" : undefined}>
                    <Icon /> {label} {Count && <Count />}
                  </Link>
                </li>
              ))}
          </ul>
        ))}
      </nav>
      <div className="whoami">
        <div>
          <strong>{operator?.name ?? "Opened by link"}</strong>
          <small>{operator ? (operator.admin ? "Admin" : "Operator") : "This account's rights"}</small>
        </div>
        <ThemeSwitch />
        <Action label="Sign out" icon={LogOut} tone="quiet" compact run={() => signOut(session)} />
      </div>
    </aside>
  );
}
