import { revoke } from "./revoke.ts";

export const shareWrites = [revoke];
