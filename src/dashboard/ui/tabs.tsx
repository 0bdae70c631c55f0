import { Link, useLocation, useSearchParams } from "wouter";

/** One parameter of the address, and the address with another value for it. The others are kept. */
export function useParameter(name: string) {
  const [path] = useLocation();
  const [parameters] = useSearchParams();
  function hrefWith(value: string | undefined, without?: string) {
    const next = new URLSearchParams(parameters);
    if (without) next.delete(without);
    if (value) next.set(name, value);
    else next.delete(name);
    return next.size > 0 ? `${path}?${next}` : path;
  }
  return [parameters.get(name) ?? undefined, hrefWith] as const;
}

/** Views of one page, kept in the address. `tabs` are labels by value, and the one for `""` is the default. */
export function Tabs({
  parameter = "tab",
  resets,
  tabs,
}: {
  parameter?: string;
  /** A parameter that means nothing in another view. */
  resets?: string;
  tabs: Record<string, string | false>;
}) {
  const [current = "", hrefWith] = useParameter(parameter);
  return (
    <nav className="tabs" aria-label="Views">
      {Object.entries(tabs).map(
        ([value, label]) =>
          label && (
            <Link
              key={value}
              href={hrefWith(value, resets)}
              aria-current={value === current ? "page" : undefined}
            >
              {label}
            </Link>
          ),
      )}
    </nav>
  );
}
