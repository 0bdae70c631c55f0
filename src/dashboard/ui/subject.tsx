import { Link } from "wouter";
import { shortId } from "./format.ts";

const PAGES: Record<string, string> = {
  artifact: "/s",
  mount: "/operator/mounts",
  run: "/operator/runs",
  surface: "/x",
  task: "/operator/tasks",
  thread: "/operator/threads",
};

/** The two parts of `kind:id`. */
export function partsOf(subject: string) {
  const [kind = "", ...rest] = subject.split(":");
  return { kind, id: rest.join(":") };
}

/** A thing that is named as `kind:id`. It is a link if its kind has a page. */
export function SubjectLink({ subject, label }: { subject: string; label?: string | null }) {
  const { kind, id } = partsOf(subject);
  const text = label || `${kind} ${shortId(id)}`;
  if (!Object.hasOwn(PAGES, kind)) return <span title={subject}>{text}</span>;
  return <Link href={`${PAGES[kind]}/${encodeURIComponent(id)}`}>{text}</Link>;
}
