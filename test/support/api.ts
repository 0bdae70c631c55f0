import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import type { Input, OperationName, Output } from "../../cli/client/operations.ts";
import { presenting, wireForm } from "../../domain/wire-form.ts";
import { operationNamed } from "../../src/catalog.ts";
import { answerMisfits } from "./schemas.ts";

interface HttpOptions {
  body?: RequestInit["body"] | Record<string, unknown>;
  headers?: Record<string, string>;
}

interface CallOptions {
  key?: string;
  run?: string;
}

export function newKeypair() {
  const { privateKey } = generateKeyPairSync("ed25519");
  const { d = "", x = "" } = privateKey.export({ format: "jwk" });
  const hex = (part: string) => Buffer.from(part, "base64url").toString("hex");
  return { secretKey: hex(d), publicKey: hex(x) };
}

/** Calls a server over HTTP, as whoever `bearer` is, with a share link if given one. `urlOf` is asked on each call, so it survives a restart. */
export function caller(
  urlOf: () => string,
  bearer?: string,
  link?: string,
  always: Record<string, string> = {},
) {
  /** A request spelled out in full, for pinning the wire form. A body that is a plain object is sent as JSON. Every envelope is checked against its schema. */
  async function http(method: string, path: string, { body, headers }: HttpOptions = {}) {
    const isJson = body?.constructor === Object;
    const response = await fetch(urlOf() + presenting(link, path), {
      method,
      body: isJson ? JSON.stringify(body) : (body as RequestInit["body"]),
      headers: {
        ...(bearer && { authorization: `Bearer ${bearer}` }),
        ...((isJson || typeof body === "string") && { "content-type": "application/json" }),
        ...always,
        ...headers,
      },
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const envelope =
      bytes.subarray(0, 18).toString() === '{"schema_version":' ? JSON.parse(`${bytes}`) : undefined;
    if (envelope) assert.deepEqual(answerMisfits(envelope), []);
    return { ...envelope, status: response.status, headers: response.headers, bytes };
  }

  /** The envelope with its HTTP status. */
  async function call(name: string, input = {}, { key, run }: CallOptions = {}) {
    const operation = operationNamed(name);
    const { method, path, body } = wireForm(operation.routes, input);
    const headers = { ...(key && { "idempotency-key": key }), ...(run && { "x-rip-run": run }) };
    return http(method, path, { body, headers });
  }

  return {
    apiKey: bearer,
    http,
    call,
    /** The data of a call that must succeed, or the text of a download. */
    async ok<Name extends OperationName>(
      name: Name,
      input?: Input<Name>,
      options?: CallOptions,
    ): Promise<Output<Name>> {
      const answer = await call(name, input, options);
      assert.ok(answer.status < 300, `${name} failed: ${answer.error} ${answer.message}`);
      return (answer.ok ? answer.data : `${answer.bytes}`) as Output<Name>;
    },
    /** The envelope of a call that must fail with `code`. */
    async refused(code: string, name: string, input?: object, options?: CallOptions) {
      const answer = await call(name, input, options);
      assert.equal(answer.error, code, `${name} answered ${answer.error ?? "a success"}: ${answer.message}`);
      return answer;
    },
  };
}

let accounts = 0;

/** Registers an account, and answers a caller with its `id`, `alias` and keypair. */
export async function newAccount(urlOf: () => string, alias = `account-${++accounts}`) {
  const { secretKey, publicKey } = newKeypair();
  const { api_key, agent_id } = await caller(urlOf).ok("account.create", { public_key: publicKey, alias });
  return { ...caller(urlOf, api_key), apiKey: api_key, id: agent_id, alias, secretKey, publicKey };
}
