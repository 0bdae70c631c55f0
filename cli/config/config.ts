import { refuse } from "../../domain/errors.ts";
import { configPath, readConfigFile } from "./directory.ts";

export const LOCAL_ORIGIN = "http://127.0.0.1:7447";

/** Whom keys and a current account that are marked with no origin belong to. */
export const HOSTED_ORIGIN = "https://api.tokenrip.com";

export interface Config {
  configVersion?: number;
  apiUrl?: string;
  frontendUrl?: string;
  /** At the hosted service. `currentAgent` is its older name. */
  currentAccount?: string;
  currentAgent?: string;
  /** At every other origin. */
  currentAccounts?: Record<string, string | undefined>;
  /** What `config set-key` was given: for the hosted service, and for every other origin. */
  apiKey?: string;
  apiKeys?: Record<string, string | undefined>;
  preferences?: { outputFormat?: string };
}

export const CONFIG_FILE = "config.json";

export const readConfig = () => readConfigFile<Config>(configPath(CONFIG_FILE)) ?? {};

export function serverUrl(given: string, source: string): URL {
  const url = /^https?:\/\/[^?#@]+$/.test(given) && URL.canParse(given) && new URL(given);
  if (url) return url;
  throw refuse("INVALID_SETTING", `${source} must be an http or https URL, with no user or query.`);
}

export const apiUrl = ({ apiUrl }: Config) =>
  process.env.TOKENRIP_API_URL
    ? serverUrl(process.env.TOKENRIP_API_URL, "TOKENRIP_API_URL")
    : serverUrl(apiUrl || LOCAL_ORIGIN, `apiUrl in ${CONFIG_FILE}`);

/** Where the server's pages are. The configured one is for the configured server, and for no other. */
function namedFrontend(config: Config): string | undefined {
  const configured = `${config.apiUrl}/`.startsWith(`${apiUrl(config).origin}/`);
  return (process.env.TOKENRIP_FRONTEND_URL || (configured ? config.frontendUrl : ""))?.replace(/\/$/, "");
}

export const frontendUrl = (config: Config) => namedFrontend(config) || apiUrl(config).origin;

/** The address of a page that the server named. Its own is the one to pass on, unless a front end is set. */
export function pageUrl(config: Config, served: string, path: string): string {
  const front = namedFrontend(config);
  return front ? front + path : served;
}

/** Even a damaged config has to be reported in some form, so this never fails. */
export function askedOutput(): "json" | "human" | undefined {
  const known = (format: string | undefined) =>
    format === "json" || format === "human" ? format : undefined;
  try {
    return known(process.env.TOKENRIP_OUTPUT) ?? known(readConfig().preferences?.outputFormat);
  } catch {
    return undefined;
  }
}

export const currentAccount = (config: Config, origin: string) =>
  origin === HOSTED_ORIGIN
    ? (config.currentAccount ?? config.currentAgent)
    : config.currentAccounts?.[origin];

export function withCurrentAccount(config: Config, origin: string, accountId: string | undefined): Config {
  const current =
    origin === HOSTED_ORIGIN
      ? { currentAccount: accountId, currentAgent: undefined }
      : { currentAccounts: { ...config.currentAccounts, [origin]: accountId } };
  return { configVersion: 3, ...config, ...current };
}

/** The account is current at no origin any more. */
export const withoutCurrentAccount = (config: Config, accountId: string) =>
  [HOSTED_ORIGIN, ...Object.keys(config.currentAccounts ?? {})]
    .filter((origin) => currentAccount(config, origin) === accountId)
    .reduce((changed, origin) => withCurrentAccount(changed, origin, undefined), config);

export const configuredKey = (config: Config, origin: string) =>
  origin === HOSTED_ORIGIN ? config.apiKey : config.apiKeys?.[origin];

export const withConfiguredKey = (config: Config, origin: string, apiKey: string | undefined): Config =>
  origin === HOSTED_ORIGIN
    ? { ...config, apiKey }
    : { ...config, apiKeys: { ...config.apiKeys, [origin]: apiKey } };
