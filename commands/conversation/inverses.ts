import * as events from "../../domain/conversation/events.ts";
import { Instructions, instructionsId } from "../../domain/conversation/state.ts";
import { aspect, GONE, touch } from "../undo/aspect.ts";
import { BOOKKEEPING, inversesOf, none } from "../undo/inverse.ts";

const wording = aspect("wording", {
  entity: Instructions,
  value: (instructions) => instructions?.text ?? "",
  open: async () => undefined,
  restore({ before, present: { accountId, mountId, authorId } }, _opened, { caller }) {
    // A worker may take back its own words, and never write over what was set after them.
    if (caller.accountId !== accountId && caller.accountId !== authorId)
      return { stays: "The instructions are another account's, and have been set since." };
    const restored = {
      accountId,
      mountId,
      authorId: before?.authorId ?? accountId,
      text: before?.text ?? "",
    };
    return { does: "put the instructions back", events: [events.InstructionsSet.of(restored)] };
  },
});

export const conversationInverses = inversesOf(events, {
  InstructionsBegun: BOOKKEEPING,
  InstructionsSet: (whose) => touch(wording, instructionsId(whose)),
  InstructionsErased: none(GONE),
});
