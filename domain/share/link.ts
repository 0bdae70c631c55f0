/** A link always lets its holder read. These are what it can allow besides. */
export type Permission = "comment" | "version:create";

/** A share link that has been found good: signed, current, and issued by someone who may still grant it. */
export interface ShareLink {
  /** The token's digest. */
  id: string;
  issuerId: string;
  /** What it opens, as `kind:id`. */
  subject: string;
  permissions: unknown[];
}

/** The subject that every write by a guest has: the account whose link let them in. */
export const hostSubject = (accountId: string) => `host:${accountId}`;

/** Whether the caller presents a link that opens `subject`, and that has `permission` if one is named. */
export const linkAllows = ({ link }: { link?: ShareLink }, subject: string, permission?: Permission) =>
  link?.subject === subject && (!permission || link.permissions.includes(permission));
