import type { Output } from "../client/operations.ts";
import { command, type Result } from "../command.ts";
import { type DryRun, dryRun, dryRunFlag, orDryRun } from "./dry-run.ts";
import { artifactIn } from "./reference.ts";

export const remove = command({
  summary: "Erase an artifact for good, with all its versions or rows.",
  example: "rip artifact delete report",
  args: ["artifact"],
  flags: dryRunFlag,
  async run({ args, flags, client }): Promise<Result<Output<"artifact.delete"> | DryRun>> {
    const artifact = artifactIn(args.artifact);
    if (flags["dry-run"]) return dryRun("artifact.delete", "would delete", { id: artifact });
    return client.call("artifact.delete", { artifact });
  },
  text: orDryRun(({ id }: Output<"artifact.delete">) => `Deleted ${id}`),
});

export const removeVersion = command({
  summary: "Erase one version of an artifact for good.",
  example: "rip artifact delete-version report 019b7e0c-5a1d-7c3e-9f20-4d6a8b1c2e3f",
  args: ["artifact", "version"],
  flags: dryRunFlag,
  async run({ args, flags, client }): Promise<Result<Output<"artifact.delete-version"> | DryRun>> {
    const artifact = artifactIn(args.artifact);
    const ids = { artifactId: artifact, versionId: args.version };
    if (flags["dry-run"]) return dryRun("artifact.delete-version", "would delete version", ids);
    return client.call("artifact.delete-version", { artifact, version: args.version });
  },
  text: orDryRun(({ versionId }: Output<"artifact.delete-version">) => `Deleted version ${versionId}`),
});
