import Type from "typebox";
import { event } from "../event.ts";

const Named = { accountId: Type.String(), kind: Type.String() };

/** The fields as JSON, encrypted under the master key. */
const Sealed = { sealed: Type.String() };

const earlierValues = ({ accountId, kind }: { accountId: string; kind: string }) => [
  { subject: `credential:${accountId}/${kind}` },
];

export const CredentialStored = event("credential.stored", { structure: Named, content: Sealed });

export const CredentialReplaced = event("credential.replaced", {
  structure: Named,
  content: Sealed,
  erases: earlierValues,
});

export const CredentialRemoved = event("credential.removed", { structure: Named, erases: earlierValues });
