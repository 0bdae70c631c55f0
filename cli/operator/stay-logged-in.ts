import { success } from "../../domain/envelope.ts";
import type { Client } from "../client/client.ts";
import { dropLogin, keepLogin, keptLogin } from "./keyring.ts";
import { saveProfile } from "./profiles.ts";

/** Without a keyring only the operator's name is remembered. */
export async function logInAsOperator(client: Client, name: string | undefined) {
  const login = await client.login();
  const earlier = await keptLogin(login.profile);
  const { started } = await login.start({ name, brief: false });
  const { token, expires_at, ...operator } = started.data;
  const kept = await keepLogin(login.profile, token);
  saveProfile({ ...login.profile, operator: operator.name, kept });
  if (earlier) await login.end(earlier);
  if (!kept) await login.end(token);
  const message = kept
    ? `Logged in as ${operator.name}. The login is in the OS keyring.`
    : `The password of ${operator.name} is right, but there is no keyring to keep a login in. Each operator command will ask for it.`;
  return { ...started, data: { ...operator, kept, expires_at: kept ? expires_at : null, message } };
}

export async function logOutOperator(client: Client) {
  const login = await client.login();
  const token = await keptLogin(login.profile);
  if (!token)
    return success("operator.logout", {
      revoked: false,
      message: "No login of that profile could be read from the keyring.",
    });
  const revoked = await login.end(token);
  await dropLogin(login.profile);
  saveProfile({ ...login.profile, kept: false });
  const message = revoked
    ? "Logged out. The server has revoked the login."
    : "The login is gone from the keyring, but the server did not revoke it. `rip operator password` ends every login.";
  return success("operator.logout", { revoked, message });
}
