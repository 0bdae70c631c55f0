import { Link, useLocation, useSearchParams } from "wouter";

/** One parameter of the address, and the address with another value for it. The others are kept. */
export function useParameter(name: string) {
  const [path] = useLocation();
  const [parameters] = useSearchParams();
  function hrefWith(value: string | undefined) {
    const next = new URLSearchParams(parameters);
    if (value) next.set(name, value);
    else next.delete(name);
    return next.size > 0 ? `${path}?${next}` : path;
  }
  return [parameters.get(name) ?? undefined, hrefWith] as const;
}

/** Views of one page, kept in the address. `tabs` are labels by value, and the one for `""` is the default. */
export function Tabs({
  parameter = "tab",
  tabs,
}: {
  parameter?: string;
  tabs: Record<string, string | false>;
}) {
  const [current = "", hrefWith] = useParameter(parameter);
  return (
    <nav className="tabs" aria-label="Views">
      {Object.entries(tabs).map(
        ([value, label]) =>
          label && (
            <Link key={value} href={hrefWith(value)} aria-current={value === current ? "page" : undefined}>
              {label}
            </Link>
          ),
      )}
    </nav>
  );
}
