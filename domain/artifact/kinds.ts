/** The types of artifact that hold text, each with the media type that it is served as. */
export const TEXT_MEDIA_TYPES = {
  markdown: "text/markdown",
  html: "text/html",
  chart: "application/json",
  code: "text/plain",
  text: "text/plain",
  json: "application/json",
  csv: "text/csv",
} as const;

export type TextType = keyof typeof TEXT_MEDIA_TYPES;

export const TEXT_TYPES = Object.keys(TEXT_MEDIA_TYPES) as [TextType, ...TextType[]];

/** Every type but a table has versions. */
export const VERSION_TYPES = [...TEXT_TYPES, "file"] as const;

export type VersionType = (typeof VERSION_TYPES)[number];

export const ARTIFACT_TYPES = [...TEXT_TYPES, "table", "file"] as const;

export type ArtifactType = (typeof ARTIFACT_TYPES)[number];

export const VISIBILITIES = ["private", "link", "public"] as const;

export type Visibility = (typeof VISIBILITIES)[number];

export const BULK_ACTIONS = ["move", "archive", "delete"] as const;
