import { integer, text } from "./command.ts";

export const cursorFlag = text("cursor", "Go on from the cursor that the page before ended with.");

/** The flags of a list that goes on from a cursor. */
export const cursorFlags = (usual: number, most?: number) => ({
  limit: integer("n", `How many; ${usual} unless given${most ? `, and ${most} at most` : ""}.`),
  cursor: cursorFlag,
});

/** The last line of a page that another follows. */
export const moreText = (cursor: string | null | undefined) => cursor && `More: --cursor ${cursor}`;
