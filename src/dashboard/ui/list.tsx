import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";

/** `children` are `Item`s. `empty` stands in for none. */
export const List = ({ empty, children }: { empty: ReactNode; children: ReactNode[] }) =>
  children.length > 0 ? <ul className="list">{children}</ul> : empty;

interface ItemProps {
  title: string;
  /** Where a click anywhere on it leads. */
  href?: string;
  icon?: LucideIcon;
  badges?: ReactNode;
  /** A short fact at the far end, such as a time. */
  aside?: ReactNode;
  actions?: ReactNode;
  /** A line under the title. */
  children?: ReactNode;
}

export const Item = ({ title, href, icon: Icon, badges, aside, actions, children }: ItemProps) => (
  <li className="item">
    {Icon && <Icon />}
    <div className="item-text">
      <div className="item-title">
        {href ? <Link href={href}>{title}</Link> : <span>{title}</span>}
        {badges}
      </div>
      {children && <div className="item-detail">{children}</div>}
    </div>
    {aside && <div className="item-aside">{aside}</div>}
    {actions && <div className="actions">{actions}</div>}
  </li>
);
