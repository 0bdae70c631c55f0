import type { Origin } from "./event.ts";

/** Who wrote something that others may edit in part, such as a row or a note. */
export interface Authorship {
  createdBy: string | null;
  /** The last account to change it that is not the one which added it. */
  editedBy: string | null;
  /** An operator, and no program, made the write that it is attributed to. */
  byPerson: boolean;
}

export const authoredBy = ({ accountId, actor }: Origin): Authorship => ({
  createdBy: accountId,
  editedBy: null,
  byPerson: actor === "operator",
});

export const editedBy = (before: Authorship, { accountId, actor }: Origin): Partial<Authorship> => ({
  ...(accountId !== before.createdBy && { editedBy: accountId }),
  ...((accountId !== before.createdBy || !before.editedBy) && { byPerson: actor === "operator" }),
});
