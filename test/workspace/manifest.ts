/** A skill whose brain is the artifact with its slug as alias. */
export const manifestOf = (slug, declared) => ({
  kind: "skill",
  slug,
  display: {
    displayName: "Researcher",
    tagline: "Takes notes.",
    description: "Takes notes.",
    capabilities: [],
  },
  brain: { artifacts: [{ alias: slug, role: "soul" }] },
  memoryTables: [],
  ...declared,
});
