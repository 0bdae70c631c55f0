import type { CallOptions } from "../api/call.ts";
import { usePages } from "../api/queries.ts";

export const useMountStatuses = (options?: Pick<CallOptions, "account">) =>
  usePages("status", {}, ({ next_cursor: cursor }) => cursor && { cursor }, options);
