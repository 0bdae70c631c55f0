import { request } from "../api/call.ts";
import type { Artifact } from "./kinds.ts";

/** A link cannot carry the session, so the bytes are fetched. */
export async function download({ id: artifact, type, title }: Artifact, version?: string): Promise<void> {
  const response = await (type === "table"
    ? request("table.export", { artifact })
    : request("artifact.cat", { artifact, version }));
  await save(response, `${title}.csv`);
}

/** Saves an answer under the name that it gives, or else `name`, and under a type that no browser would run. */
export async function save(response: Response, name: string): Promise<void> {
  const disposition = response.headers.get("content-disposition") ?? "";
  const [, encoded] = /filename\*=UTF-8''([^;]+)/i.exec(disposition) ?? [];
  const [, plain = name] = /filename="?([^"]+)/.exec(disposition) ?? [];
  const href = URL.createObjectURL(new Blob([await response.blob()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), {
    href,
    download: encoded ? decodeURIComponent(encoded) : plain,
  }).click();
  URL.revokeObjectURL(href);
}
