import { MessageSent } from "../domain/thread/events.ts";
import { Thread } from "../domain/thread/state.ts";
import { inbox } from "../readmodels/inbox/tables.ts";
import { on, type Projection } from "./projection.ts";

const messageSent = on(
  MessageSent,
  ({ threadId, sequence }, { rows, touched, position, accountId: senderId }) => {
    for (const accountId of touched(Thread, threadId).members) {
      const own = accountId === senderId;
      rows.put(inbox, {
        accountId,
        subjectType: "thread",
        subjectId: threadId,
        position,
        received: own ? 0 : 1,
        lastReceived: own ? null : sequence,
      });
    }
  },
);

export const inboxProjections: Projection[] = [{ tables: [inbox], reactions: [messageSent] }];
