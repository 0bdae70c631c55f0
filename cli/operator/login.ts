import { randomUUID } from "node:crypto";
import type { Answer } from "../client/operations.ts";
import { deliver } from "../client/retry.ts";
import { unwrap } from "../client/unwrap.ts";
import { keptLogin } from "./keyring.ts";
import { type Profile, readProfile } from "./profiles.ts";
import { ask } from "./terminal.ts";

/** An operator's login for the length of one command: the keyring's, or else a brief one for their password. */
export class OperatorLogin {
  readonly profile: Profile;
  #kept: string | undefined;
  #asked: { token: string; password: string } | undefined;

  constructor(
    private readonly url: URL,
    profile: string | undefined,
  ) {
    this.profile = readProfile(profile, url.origin);
  }

  /** `inPerson` asks for the password whatever the keyring holds, since any program of this user can read that. */
  async token({ inPerson = false } = {}): Promise<string> {
    if (!inPerson) this.#kept ??= await keptLogin(this.profile);
    return (!inPerson && this.#kept) || (await this.#ask()).token;
  }

  /** It is asked for only once, even where it also serves to log in. */
  async password(): Promise<string> {
    this.#kept ??= await keptLogin(this.profile);
    return this.#kept ? ask("Present password: ", { hidden: true }) : (await this.#ask()).password;
  }

  async start({ name = this.profile.operator, brief }: { name?: string; brief: boolean }) {
    const operator = name ?? (await ask("Operator's name: ")).trim();
    const password = await ask(`Password of ${operator} at ${this.url.origin}: `, { hidden: true });
    const input = { name: operator, password, brief };
    const { last } = await deliver(this.url, { operation: "operator.login", input, key: randomUUID() });
    return { password, started: unwrap("operator.login", last, this.url) as Answer<"operator.login"> };
  }

  /** Answers whether the server has revoked it. */
  async end(token: string): Promise<boolean> {
    const { last } = await deliver(this.url, { operation: "operator.logout", input: {}, apiKey: token });
    return "ok" in last && (last.ok || last.error === "LOGIN_ENDED");
  }

  async close(): Promise<void> {
    // One that cannot be ended runs out within minutes.
    if (this.#asked) await this.end(this.#asked.token).catch(() => {});
  }

  async #ask() {
    if (!this.#asked) {
      const { password, started } = await this.start({ brief: true });
      this.#asked = { token: started.data.token, password };
    }
    return this.#asked;
  }
}
