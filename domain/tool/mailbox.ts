import type { HeldMount } from "../mount/rights.ts";
import { filledFor } from "../mount/workflow.ts";
import { Matching } from "../schema.ts";

const ADDRESS = /[\w.!#$%&'*+/=?^`{|}~-]{1,64}@[A-Za-z0-9.-]{1,253}/.source;

/** One sender or recipient. No comma, quote or line break fits, so it can add no recipient and no header. */
export const Mailbox = Matching(
  new RegExp(`^(?:${ADDRESS}|[^\\x00-\\x1f\\x7f"<>,;:@\\\\()]{1,100} <${ADDRESS}>)$`),
  "one address, as `ada@example.com` or `Ada <ada@example.com>`",
);

export const HeaderText = Matching(/^[^\p{Cc}\p{Zl}\p{Zp}]{1,900}$/u, "one line of at most 900 characters");

/** The short ids that an address may hold. A mount's is twelve hexadecimal digits, wherever its template puts them. */
export function shortIdsIn(address: string): string[] {
  const found = address.toLowerCase().matchAll(/(?=([0-9a-f]{12}))/g);
  return [...new Set(Array.from(found, ([, shortId = ""]) => shortId))];
}

/** Where a mount receives mail, if its agent gives it an address. */
export function addressOf(mount: HeldMount): string | undefined {
  const template = mount.agent?.manifest.inboundEmail?.addressTemplate;
  return template && filledFor(mount, template).toLowerCase();
}
