import { Credential, credentialId } from "../../domain/credential/state.ts";
import type { Scope } from "../scope.ts";

/** An account's server credential in the clear, for a tool to send with. Its fields are named in snake_case. */
export async function openCredential(
  accountId: string,
  kind: string,
  { world, secrets }: Pick<Scope, "world" | "secrets">,
): Promise<Record<string, string | undefined> | undefined> {
  const credential = await world.get(Credential, credentialId({ accountId, kind }));
  return credential && JSON.parse(secrets.open(credential.sealed));
}
