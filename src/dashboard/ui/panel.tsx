import type { LucideIcon } from "lucide-react";
import { Children, type ReactNode, useId } from "react";
import type { Tone } from "./page.tsx";
import "./panel.css";

interface PanelProps {
  title: string;
  icon: LucideIcon;
  tone?: Tone;
  badges?: ReactNode;
  /** A line under the title. */
  about?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** One thing in full, with what can be done about it. */
export function Panel({ title, icon: Icon, tone, badges, about, actions, children }: PanelProps) {
  const heading = useId();
  return (
    <article className="card stack panel" aria-labelledby={heading}>
      <header>
        <span className={`emblem ${tone ?? ""}`}>
          <Icon />
        </span>
        <div>
          <div className="actions">
            <h2 id={heading}>{title}</h2>
            {badges}
          </div>
          {about}
        </div>
      </header>
      {children}
      {actions && <div className="form-end">{actions}</div>}
    </article>
  );
}

/** Short facts in a line. Those that are absent leave no gap. */
export const Facts = ({ children }: { children: ReactNode }) => (
  <span className="facts">{Children.map(children, (fact) => fact && <span>{fact}</span>)}</span>
);

export const Notice = ({ tone, children }: { tone?: Tone; children: ReactNode }) => (
  <div className={`notice ${tone ?? ""}`}>{children}</div>
);
