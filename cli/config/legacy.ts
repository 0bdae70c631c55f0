import { renameSync } from "node:fs";
import { accountIdOf, publicKeyIn } from "../../domain/account/id.ts";
import { refuse } from "../../domain/errors.ts";
import { currentAccount, HOSTED_ORIGIN, withConfiguredKey, withCurrentAccount } from "./config.ts";
import { readConfigFile, writable } from "./directory.ts";
import { editLocalState } from "./edit.ts";

/** Ids once began with `trip1`. */
const respelled = (id: string) => (id.startsWith("trip1") ? accountIdOf(publicKeyIn(id)) : id);

/** Moves the one identity of early Tokenrip CLIs in among the others. It is the hosted service's. */
export async function migrateLegacyIdentity(path: string): Promise<void> {
  const legacy = readConfigFile<{ publicKey?: string; secretKey?: string }>(path);
  if (!legacy) return;
  const { publicKey = "", secretKey = "" } = legacy;
  if (![publicKey, secretKey].every((key) => /^[0-9a-f]{64}$/i.test(key)))
    throw refuse("CONFIG_UNREADABLE", `${path} holds no keypair.`);
  const accountId = accountIdOf(publicKey);

  const moved = await editLocalState((state) => {
    const { identities, config, contacts } = state;
    const known = identities[accountId];
    // The Tokenrip CLI's `thread share` still reads this file, so one that was put back is left for it.
    if (known?.secretKey && config.configVersion === 3) return false;
    identities[accountId] = {
      ...known,
      accountId,
      publicKey,
      secretKey,
      apiKey: known?.apiKey ?? config.apiKey ?? "",
    };
    const current = currentAccount(config, HOSTED_ORIGIN) ?? accountId;
    const rest = known ? config : withConfiguredKey(config, HOSTED_ORIGIN, undefined);
    state.config = { ...withCurrentAccount(rest, HOSTED_ORIGIN, respelled(current)), configVersion: 3 };
    for (const contact of Object.values(contacts)) contact.agent_id = respelled(contact.agent_id);
    return true;
  });
  if (!moved) return;
  writable(path, () => renameSync(path, `${path}.migrated`));
  console.error(`Moved the identity ${accountId} from ${path} into identities.json.`);
}
