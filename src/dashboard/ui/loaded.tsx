import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Refused } from "../api/call.ts";
import { Action } from "./button.tsx";

export interface Answer<Data> {
  data: Data | undefined;
  error: Error | null;
}

export const Loading = () => <div className="loading" role="status" aria-label="Loading" />;

/** Whether what was read before should go: the server has refused it since, and has not merely gone quiet. */
export const hasFailed = ({ data, error }: Answer<unknown>) =>
  error !== null &&
  (data === undefined || (error instanceof Refused && error.status >= 400 && error.status < 500));

/** Shows a read's data once it is there, and until then that it is on its way or why it failed. */
export function Loaded<Data>({ from, children }: { from: Answer<Data>; children(data: Data): ReactNode }) {
  if (hasFailed(from)) return <p role="alert">{from.error?.message}</p>;
  return from.data === undefined ? <Loading /> : children(from.data);
}

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon?: LucideIcon;
  title: string;
  children?: ReactNode;
}) {
  return (
    <div className="empty">
      {Icon && <Icon />}
      <strong>{title}</strong>
      {children && <div>{children}</div>}
    </div>
  );
}

/** The button under the pages of `usePages`. */
export const More = ({ of }: { of: { hasNextPage: boolean; fetchNextPage(): Promise<unknown> } }) =>
  of.hasNextPage && (
    <div className="more">
      <Action label="Show more" run={() => of.fetchNextPage()} />
    </div>
  );
