import type { IncomingHttpHeaders } from "node:http";

export const bearerIn = ({ authorization }: IncomingHttpHeaders) => authorization?.replace(/^Bearer\s+/i, "");

/** The run that a call joins. */
export const runIn = (headers: IncomingHttpHeaders) => headers["x-rip-run"]?.toString() || undefined;
