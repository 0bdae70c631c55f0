import { refuse } from "../../domain/errors.ts";
import { configPath, readConfigFile } from "./directory.ts";

export const LOCAL_ORIGIN = "http://127.0.0.1:7447";

/** Whom keys and a current account that are marked with no origin belong to. */
export const HOSTED_ORIGIN = "https://api.tokenrip.com";

export interface Config {
  configVersion?: number;
  apiUrl?: string;
  /** At the hosted service. `currentAgent` is its older name. */
  currentAccount?: string;
  currentAgent?: string;
  /** At every other origin. */
  currentAccounts?: Record<string, string>;
}

export const CONFIG_FILE = "config.json";

export const readConfig = () => readConfigFile<Config>(configPath(CONFIG_FILE)) ?? {};

export function apiUrl(config: Config): URL {
  const given = process.env.TOKENRIP_API_URL || config.apiUrl || LOCAL_ORIGIN;
  if (/^https?:\/\//.test(given) && URL.canParse(given)) return new URL(given);
  throw refuse(
    "INVALID_SETTING",
    `TOKENRIP_API_URL must be an http or https URL, not ${JSON.stringify(given)}.`,
  );
}

export const currentAccount = (config: Config, origin: string) =>
  origin === HOSTED_ORIGIN
    ? (config.currentAccount ?? config.currentAgent)
    : config.currentAccounts?.[origin];

export function withCurrentAccount(config: Config, origin: string, accountId: string): Config {
  const current =
    origin === HOSTED_ORIGIN
      ? { currentAccount: accountId }
      : { currentAccounts: { ...config.currentAccounts, [origin]: accountId } };
  return { configVersion: 3, ...config, ...current };
}
