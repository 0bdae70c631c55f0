// What passes between a surface and the page that holds it. Browsers load this file too.

/** The operation behind each of the SDK's methods. A page that holds a surface calls no other for it. */
const SDK_OPERATIONS = {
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

/** These go into a URL's path, where `..` would lead to another operation. */
const isName = (value: unknown) => typeof value === "string" && /^[\w-]+$/.test(value);

export const MALFORMED: SdkReply = {
  ok: false,
  error: "INVALID_FIELD",
  message: "A call needs a binding's key, and a patch also a row's id.",
};

/** The call that a surface's message asks for, unless it is malformed. Whatever it says, the call is on that surface. */
export function callFor(message: unknown, surface: string) {
  const { method, input } = Object(message);
  if (typeof method !== "string" || !Object.hasOwn(SDK_OPERATIONS, method)) return undefined;
  if (!isName(input?.key) || (method === "patch" && !isName(input.row))) return undefined;
  return { name: SDK_OPERATIONS[method as SdkMethod], input: { ...input, surface } };
}
