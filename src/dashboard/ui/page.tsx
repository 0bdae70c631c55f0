import { ChevronLeft } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Link } from "wouter";

interface PageProps {
  title: string;
  /** A line under the title. */
  about?: ReactNode;
  actions?: ReactNode;
  back?: { href: string; label: string } | false;
  /** Use the whole width of the window. */
  wide?: boolean;
  children?: ReactNode;
}

export function Page({ title, about, actions, back, wide, children }: PageProps) {
  useEffect(() => {
    document.title = `${title} · Riplog`;
  }, [title]);
  return (
    <div className={wide ? "page wide" : "page"}>
      <header>
        <div>
          {back && (
            <Link href={back.href} className="back">
              <ChevronLeft /> {back.label}
            </Link>
          )}
          <h1>{title}</h1>
          {about && <div className="about">{about}</div>}
        </div>
        {actions && <div className="actions">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

export const Section = ({ title, actions, children }: Pick<PageProps, "title" | "actions" | "children">) => (
  <section className="section">
    <header>
      <h2>{title}</h2>
      {actions && <div className="actions">{actions}</div>}
    </header>
    {children}
  </section>
);

export type Tone = "accent" | "good" | "warn" | "bad";

export const Badge = ({ tone, children }: { tone?: Tone; children: ReactNode }) => (
  <span className={`badge ${tone ?? ""}`}>{children}</span>
);
