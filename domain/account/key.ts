import { digest, type Mint } from "../mint.ts";
import { KeyIssued } from "./events.ts";

/** Makes an API key. The event holds only its digest. */
export function issueKey(
  {
    accountId,
    name = null,
    expiresAt = null,
  }: { accountId: string; name?: string | null; expiresAt?: string | null },
  mint: Mint,
) {
  const apiKey = mint.token("tr_");
  return { apiKey, event: KeyIssued.of({ keyDigest: digest(apiKey), accountId, expiresAt, name }) };
}
