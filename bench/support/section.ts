import type { Report } from "./report.ts";
import type { StoreKind } from "./servers.ts";

/** Each file in `bench/sections` exports one of these as `section`. The servers that it starts are stopped after it. */
export interface Section {
  summary: string;
  /** With `quick`, it ends within about a minute. It throws if what it measured was not done correctly. */
  run(bench: { quick: boolean; stores: StoreKind[]; report: Report }): Promise<void>;
}
