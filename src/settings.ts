import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { isLoopback } from "../domain/address.ts";
import { refuse } from "../domain/errors.ts";
import { type Limits, limitSettings, type Settings } from "../domain/settings.ts";
import { bucketAt } from "./blobs/s3/address.ts";
import { destination } from "./egress/destination.ts";
import type { Location } from "./store/store.ts";

export type Environment = Record<string, string | undefined>;

export interface ServeFlags {
  host?: string;
  port?: string;
  "data-dir"?: string;
  "public-url"?: string;
}

export interface ServerConfig {
  host: string;
  port: number;
  location: Location;
  masterKey?: string;
  metricsToken?: string;
  natsUrl?: URL;
  logLevel: string;
  /** Without `--public-url`, its `publicUrl` is empty until the port is known. */
  settings: Settings;
}

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"];

const wrong = (setting: string, expected: string) =>
  refuse("INVALID_SETTING", `${setting} must be ${expected}.`);

/** A flag beats its variable. A variable that is set but empty counts as unset. */
export function serverConfig(flags: ServeFlags, env: Environment): ServerConfig {
  const host = flags.host || env.RIPLOG_HOST || "127.0.0.1";
  const publicUrl = originOf(flags["public-url"] || env.RIPLOG_PUBLIC_URL);
  const loopbackOnly = isLoopback(host) && (!publicUrl || isLoopback(new URL(publicUrl).hostname));
  const registration =
    oneOf("RIPLOG_REGISTRATION", env, ["open", "invite"]) ?? (loopbackOnly ? "open" : "invite");
  return {
    host,
    port: wholeNumber("--port (RIPLOG_PORT)", flags.port || env.RIPLOG_PORT || "7447", 0, 65_535),
    location: locationOf({ ...env, RIPLOG_DATA_DIR: flags["data-dir"] || env.RIPLOG_DATA_DIR }),
    masterKey: env.RIPLOG_MASTER_KEY || undefined,
    metricsToken: env.RIPLOG_METRICS_TOKEN || undefined,
    natsUrl: natsUrlOf(env.RIPLOG_NATS_URL),
    logLevel: oneOf("RIPLOG_LOG_LEVEL", env, LOG_LEVELS) ?? "info",
    settings: {
      publicUrl,
      loopbackOnly,
      openRegistration: registration === "open",
      egressAllow: egressAllowOf(env),
      mcpOrigins: originsIn("RIPLOG_MCP_ORIGINS", env),
      surfaces: {
        cdns: originsIn("RIPLOG_SURFACE_CDNS", env),
        chromium: env.RIPLOG_CHROMIUM || undefined,
        searchPath: env.PATH,
      },
      limits: limitsOf(env),
      callsPerMinute: limitIn("RIPLOG_RATE_LIMIT", env),
      accountBytes: limitIn("RIPLOG_STORAGE_QUOTA_BYTES", env),
    },
  };
}

export function locationOf(env: Environment): Location {
  const databaseUrl = env.RIPLOG_DATABASE_URL || undefined;
  if (databaseUrl && !/^postgres(ql)?:\/\//.test(databaseUrl))
    throw wrong("RIPLOG_DATABASE_URL", "a postgres:// URL");
  const s3Url = env.RIPLOG_S3_URL || undefined;
  if (s3Url) bucketAt(s3Url);
  return {
    dataDir: resolve(
      env.RIPLOG_DATA_DIR || join(env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "riplog"),
    ),
    databaseUrl,
    eventStoreUrl: env.RIPLOG_EVENTSTORE_URL || undefined,
    s3Url,
  };
}

function limitsOf(env: Environment): Limits {
  const entries = Object.entries(limitSettings).map(([name, { variable, usual }]) => [
    name,
    limitIn(variable, env) ?? usual,
  ]);
  return Object.fromEntries(entries);
}

function limitIn(variable: string, env: Environment): number | undefined {
  const text = env[variable];
  return text ? wholeNumber(variable, text, 1, Number.MAX_SAFE_INTEGER) : undefined;
}

function egressAllowOf(env: Environment): string[] {
  return (env.RIPLOG_EGRESS_ALLOW?.match(/[^,\s]+/g) ?? []).map((entry) => {
    const allowed = destination(entry);
    if (!allowed) throw wrong("RIPLOG_EGRESS_ALLOW", "a comma list of host:port, such as 127.0.0.1:9000");
    return allowed;
  });
}

function originsIn(variable: string, env: Environment): string[] {
  return (env[variable]?.match(/[^,\s]+/g) ?? []).map((entry) => {
    const url = entry.includes("://") ? entry : `https://${entry}`;
    if (/^https?:\/\/[a-z\d.-]+(:\d+)?\/?$/i.test(url) && URL.canParse(url)) return new URL(url).origin;
    throw wrong(variable, "a comma list of hosts or origins, such as site.example");
  });
}

function natsUrlOf(text: string | undefined): URL | undefined {
  if (!text) return undefined;
  if (/^(nats|tls):\/\/[^/]/.test(text) && URL.canParse(text)) return new URL(text);
  throw wrong("RIPLOG_NATS_URL", "one nats:// or tls:// URL, such as nats://127.0.0.1:4222");
}

function originOf(text: string | undefined): string {
  if (!text) return "";
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw wrong(
    "--public-url (RIPLOG_PUBLIC_URL)",
    "an http or https address with no path, such as https://rip.example",
  );
}

function wholeNumber(setting: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw wrong(setting, `a whole number from ${least} to ${most}`);
}

function oneOf(variable: string, env: Environment, allowed: string[]): string | undefined {
  const value = env[variable] || undefined;
  if (value && !allowed.includes(value)) throw wrong(variable, `one of ${allowed.join(", ")}`);
  return value;
}
