// What passes between a surface and the page that holds it. Browsers load this file too.

/** The operation behind each of the SDK's methods. A page that holds a surface calls no other for it. */
export const SDK_OPERATIONS = {
  rows: "surface.rows",
  read: "surface.read",
  patch: "surface.patch",
  append: "surface.append",
  saveVersion: "surface.save-version",
} as const;

export type SdkMethod = keyof typeof SDK_OPERATIONS;

export interface SdkRequest {
  method: SdkMethod;
  input: Record<string, unknown>;
}

export type SdkReply = { ok: true; data: unknown } | { ok: false; error: string; message: string };

export interface SurfaceInfo {
  publicId: string;
  revisionId: string;
  runtime: "live" | "validation";
  bindings: Record<string, { kind: string; permissions: string[] }>;
}

/** The call that a surface's message asks for. Whatever it says, the call is on that surface. */
export function callFor(message: unknown, surface: string) {
  const { method, input } = Object(message);
  if (typeof method !== "string" || !Object.hasOwn(SDK_OPERATIONS, method)) return undefined;
  return { name: SDK_OPERATIONS[method as SdkMethod], input: { ...Object(input), surface } };
}
