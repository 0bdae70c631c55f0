import type { SdkReply } from "../../domain/surface/protocol.ts";
import type { SurfaceRevision } from "../../domain/surface/state.ts";
import type { Observations } from "../../domain/surface/validation.ts";

export interface Trial {
  revision: SurfaceRevision;
  html: string;
  /** Answers a message from the page's SDK, which may be anything at all. */
  answer(message: unknown): Promise<SdkReply>;
}

/** Runs a surface in a browser that can reach nothing. Where that cannot be done, it says why, and does not throw. */
export type Browse = (trial: Trial) => Promise<Observations | { skipped: string }>;
