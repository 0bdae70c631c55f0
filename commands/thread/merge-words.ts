import sql from "sql-template-tag";
import { MessageSent } from "../../domain/thread/events.ts";
import type { Chore } from "../chore.ts";

/**
 * New words wait in a list beside the index, which every search reads whole. Left to Postgres, the commit that fills
 * the list would merge it, and hold up every write behind it.
 */
export const mergeWords: Chore = {
  name: "messages.merge-words",
  wokenBy: [MessageSent],
  wakesWithinMs: 500,
  async run({ world }) {
    await world.query(sql`select gin_clean_pending_list('messages_words_idx')`);
    return undefined;
  },
};
