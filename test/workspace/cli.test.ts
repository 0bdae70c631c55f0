import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { user } from "../support/rip.ts";
import { scratch } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";
import { manifestOf } from "./manifest.ts";

describe("workspaces on the command line", () => {
  const server = useServer();

  it("keeps notes, adds a contact by label, and fills a slot", async () => {
    const [ada, bo] = [user(server), await server.account("bo")];
    await ada.ok("account create --alias ada");
    await ada.ok("ws create research --maturity-states seed,tree");
    const { slug } = await ada.ok("ws note set research --title Pricing --body One");
    await ada.ok(`ws note set research --slug ${slug} --maturity tree`);
    assert.match(
      (await ada.rip(`ws note get research ${slug} --pretty`)).stdout,
      /maturity +tree[\s\S]*\n\nOne/,
    );

    await bo.ok("contacts.add", { agentId: "ada", label: "the boss" });
    await bo.ok("workspace.create", { slug: "demand" });
    assert.equal(
      (await bo.ok("workspace.member.add", { workspace: "demand", account: "the boss" })).alias,
      "ada",
    );

    const manifest = join(scratch(), "manifest.json");
    writeFileSync(
      manifest,
      JSON.stringify(manifestOf("writer", { workspaceBindings: [{ name: "input", access: "read" }] })),
    );
    await ada.ok("artifact publish --type markdown --title Soul --content Write --alias writer");
    await ada.ok(`agent publish ${manifest}`);
    assert.ok((await ada.ok("agent mount writer --workspace input=demand")).workspaceBindings.input);
    await ada.refused("INVALID_WORKSPACE_BINDING", "agent mount-workspace writer input");
    assert.deepEqual((await ada.ok("agent mount-workspace writer --unbind input")).workspaceBindings, {});
  });
});
