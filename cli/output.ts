import { Readable } from "node:stream";
import type { Failure } from "../domain/envelope.ts";
import { type ErrorCode, errorCatalogue, Refusal, refuse } from "../domain/errors.ts";
import { decoded } from "../domain/file/page.ts";
import { Failed } from "./client/failed.ts";
import type { Command, Result } from "./command.ts";
import { askedOutput } from "./config/config.ts";
import { plain } from "./render.ts";

export interface OutputFlags {
  json: boolean;
  pretty: boolean;
  detailedExitCodes: boolean;
}

const DETAILED_EXIT_CODES: Record<number, number> = {
  400: 2,
  413: 2,
  403: 4,
  404: 4,
  410: 4,
  409: 5,
  503: 7,
  401: 8,
};

const BREAKER_OPEN = 3;
export const STILL_WAITING = 6;

const timedOut = (result: Result) => result && "data" in result && Object(result.data).timed_out === true;

function format({ json, pretty }: OutputFlags, usual?: Command["prints"]): "text" | "json" {
  if (json || pretty) return json ? "json" : "text";
  const asked = askedOutput();
  if (asked) return asked === "json" ? "json" : "text";
  return usual ?? (process.stdout.isTTY ? "text" : "json");
}

/** A reader that has seen enough, such as `head`, is no failure. */
function stdout(): NodeJS.WriteStream {
  return process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") console.error(`rip could not write its output: ${error.message}`);
    process.exit(error.code === "EPIPE" ? process.exitCode : 1);
  });
}

function printJson(value: object): void {
  const json = JSON.stringify(value);
  stdout().write(`${process.stdout.isTTY ? plain(json) : json}\n`);
}

export async function printResult(result: Result, command: Command, flags: OutputFlags): Promise<void> {
  if (flags.detailedExitCodes && timedOut(result)) process.exitCode = STILL_WAITING;
  if (result instanceof Readable) await printBytes(result);
  else if (!result) return;
  else if (!command.text || format(flags, command.prints) === "json") printJson(result);
  else {
    if (result.offline) console.error("Offline: this was read from the store itself.");
    stdout().write(`${plain(command.text(result.data))}\n`);
  }
}

/** A pipe gets every byte as it is. A terminal gets text that cannot command it, and nothing binary. */
async function printBytes(bytes: Readable): Promise<void> {
  const out = stdout();
  try {
    for await (const chunk of out.isTTY ? decoded(bytes) : bytes) {
      if (!out.write(out.isTTY ? plain(chunk) : chunk))
        await new Promise((drained) => out.once("drain", drained));
    }
  } catch (error) {
    if (error instanceof Refusal || error instanceof Failed) throw error;
    throw refuse("NETWORK_ERROR", `The content broke off before its end (${(error as Error).message}).`);
  }
}

export function printFailure(envelope: Failure, flags: OutputFlags): void {
  const { error, message, fix } = envelope;
  const status = errorCatalogue[error as ErrorCode]?.status ?? 0;
  process.exitCode =
    error === "BREAKER_OPEN" ? BREAKER_OPEN : (flags.detailedExitCodes && DETAILED_EXIT_CODES[status]) || 1;
  if (format(flags) === "json") printJson(envelope);
  console.error(plain(`Error [${error}]: ${message} ${fix ?? ""}`.replace(/\s+/g, " ").trim()));
}
