/** Fills a template's `{placeholders}`, and keeps of the result what an alias may hold. */
export const aliasFrom = (template: string, values: Record<string, string>) =>
  template
    .replace(/\{(\w+)\}/g, (_, name: string) => (Object.hasOwn(values, name) ? `${values[name]}` : name))
    .replace(/[^\w.-]+/g, "-")
    .replace(/^[_.-]+/, "")
    .slice(0, 128);

/** The aliases that a memory table may take, best first. One that is in use is left to its holder. */
export const aliasChoices = (wanted: string, shortId: string) =>
  wanted ? [wanted, `${wanted.slice(0, 100)}-${shortId}`] : [];
