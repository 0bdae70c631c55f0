import { entity } from "../entity.ts";
import { InstructionsBegun, InstructionsErased, InstructionsSet } from "./events.ts";

/** What one account wants a mount, or every mount, to keep to whenever they talk. */
export interface Instructions {
  id: string;
  accountId: string;
  mountId: string | null;
  text: string;
  revision: number;
  /** The account itself, or that of a worker which saved them in a turn. */
  authorId: string;
  updatedAt: string;
}

export const instructionsId = ({ accountId, mountId }: Pick<Instructions, "accountId" | "mountId">) =>
  `${accountId}/${mountId ?? "all"}`;

export const Instructions = entity<Instructions>("instructions", {
  owner: ({ accountId }) => accountId,
  evolve: (on) => [
    on.create(InstructionsBegun, instructionsId, ({ accountId, mountId }, { occurredAt }) => ({
      accountId,
      mountId,
      text: "",
      revision: 0,
      authorId: accountId,
      updatedAt: occurredAt,
    })),
    on.change(InstructionsSet, instructionsId, ({ revision }, { text = "", authorId }, { occurredAt }) => ({
      text,
      revision: revision + 1,
      authorId,
      updatedAt: occurredAt,
    })),
    on.change(InstructionsErased, "instructionsId", () => null),
  ],
});
