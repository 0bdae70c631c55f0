import { Menu } from "lucide-react";
import { type ReactNode, Suspense, useEffect, useRef, useState } from "react";
import { Link, useLocation, useSearch } from "wouter";
import { cutOff } from "../api/live.ts";
import { useSession } from "../api/session.ts";
import { Button } from "../ui/button.tsx";
import { Loading } from "../ui/loaded.tsx";
import { Brand } from "./brand.tsx";
import { Contained } from "./contained.tsx";
import { Sidebar } from "./sidebar.tsx";
import { ThemeSwitch } from "./theme.tsx";
import "./shell.css";

/** What is around a page: the navigation for a session, and a plain bar for a visitor. */
export function Frame({ children }: { children: ReactNode }) {
  const session = useSession();
  const [path] = useLocation();
  const address = `${path}?${useSearch()}`;
  // On a phone the menu is open only at the address where it was opened.
  const [menuAt, setMenuAt] = useState<string>();
  const menuOpen = menuAt === address;
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(path);
  useEffect(() => {
    if (shownPath.current === path) return;
    shownPath.current = path;
    setMenuAt(undefined);
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path]);

  return (
    <div className={session ? "frame signed-in" : "frame"} data-menu={menuOpen}>
      <a href="#main" className="skip">
        Skip to the page
      </a>
      <header className="bar">
        <Brand />
        {session ? (
          <Button
            label="Menu"
            icon={Menu}
            tone="quiet"
            compact
            aria-expanded={menuOpen}
            onClick={() => setMenuAt(menuOpen ? undefined : address)}
          />
        ) : (
          <div className="actions">
            <ThemeSwitch />
            <Link href="/login" state={{ next: address }} className="button">
              Sign in
            </Link>
          </div>
        )}
      </header>
      {session && <Sidebar session={session} />}
      <main id="main" ref={main} tabIndex={-1}>
        <div role="status">
          {cutOff.use() && <p className="cut-off">The server is not answering. Trying again…</p>}
        </div>
        <Contained key={path}>
          <Suspense fallback={<Loading />}>{children}</Suspense>
        </Contained>
      </main>
    </div>
  );
}
