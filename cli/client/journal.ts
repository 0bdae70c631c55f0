import { existsSync, readdirSync, unlinkSync } from "node:fs";
import { refuse } from "../../domain/errors.ts";
import { configPath, readConfigFile, writeConfigFile } from "../config/directory.ts";
import { type OperationName, operations, type Request } from "./operations.ts";

/** A write that was saved before it was sent, and whose outcome is not known yet. */
export interface Pending {
  id: string;
  key: string;
  savedAt: string;
  origin: string;
  /** The local account that sent it. None where the key came from TOKENRIP_API_KEY, or there was no key. */
  accountId?: string;
  /** The end of the API key, to tell whether a resume is made with the same one. */
  keyHint?: string;
  /** It was sent with a share link, which is not saved. */
  linked?: true;
  operator?: Request["operator"];
  /** It has a secret and no API key to encrypt that under, so it is held in memory only. */
  unsaved?: true;
  operation: OperationName;
  run?: string;
  input: Request["input"];
  /** The input's secret fields, encrypted under the API key, which is not saved. */
  secrets?: string;
  /** Where the bytes of the input's `file` are. They are not saved themselves. */
  sourcePath?: string;
}

const pathOf = (id: string) => configPath("requests", `${id}.json`);

/** Unique, though not secret. Loading `node:crypto` for it would slow every write. */
export const uniqueId = () =>
  [Date.now(), process.pid, Math.random() * 2 ** 52, Math.random() * 2 ** 52]
    .map((part) => Math.floor(part).toString(36))
    .join("-");

export const hintOf = (apiKey: string | undefined) => apiKey?.slice(-4);

export async function savePending(
  request: Request,
  sender: Pick<Pending, "origin" | "accountId">,
): Promise<Pending> {
  const { operation, input, apiKey, operator, run } = request;
  const id = uniqueId();
  const savedAt = new Date().toISOString();
  const pending: Pending = {
    id,
    key: request.key ?? id,
    savedAt,
    ...sender,
    keyHint: operator ? undefined : hintOf(apiKey),
    operator,
    linked: request.link ? true : undefined,
    operation,
    run,
    input,
    sourcePath: request.source?.path,
  };
  const secret = operations[operation].secrets;
  if (secret?.some((field) => input[field] !== undefined)) {
    if (!apiKey || operator)
      return { ...pending, key: request.key ?? (await import("node:crypto")).randomUUID(), unsaved: true };
    const part = (wanted: boolean) =>
      Object.fromEntries(Object.entries(input).filter(([field]) => secret.includes(field) === wanted));
    const { key, encrypt } = await cipherOf(apiKey);
    pending.input = part(false);
    pending.secrets = encrypt(key, JSON.stringify(part(true)));
  }
  writeConfigFile(pathOf(id), pending, { flush: false });
  return pending;
}

/** The request exactly as it was first sent. */
export async function requestOf(
  { operation, input, secrets, run, key }: Pending,
  apiKey?: string,
): Promise<Request> {
  if (!secrets) return { operation, input, run, key, apiKey };
  const { key: cipherKey, decrypt } = await cipherOf(apiKey);
  try {
    return { operation, input: { ...input, ...JSON.parse(decrypt(cipherKey, secrets)) }, run, key, apiKey };
  } catch {
    throw refuse("NO_API_KEY", "The request holds a secret that only the API key it was sent with can open.");
  }
}

/** Another `rip` may have resumed it meanwhile. */
export const forget = ({ id }: Pending) => existsSync(pathOf(id)) && unlinkSync(pathOf(id));

/** Oldest first. */
export function listPending(): Pending[] {
  const directory = configPath("requests");
  const names = existsSync(directory) ? readdirSync(directory).filter((name) => name.endsWith(".json")) : [];
  return names.sort().flatMap((name) => readConfigFile<Pending>(configPath("requests", name)) ?? []);
}

async function cipherOf(apiKey = "") {
  const [{ hash }, cipher] = await Promise.all([import("node:crypto"), import("../../domain/cipher.ts")]);
  return { key: hash("sha256", `request journal\n${apiKey}`, "buffer"), ...cipher };
}
