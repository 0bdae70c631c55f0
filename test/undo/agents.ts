import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { agent, coach, crew, publisher, sit, text } from "../session/coach.ts";
import { inRun, undo } from "./scene.ts";

const withBrain = (alias, displayName = "Other") => ({
  ...coach,
  display: { displayName },
  brain: { artifacts: [{ alias, role: "soul" }] },
});

const folderOf = async (owner, artifact) => (await owner.ok("artifact.get", { artifact })).folder?.slug;

export const describeAgents = (server) =>
  describe("of agents and mounts", () => {
    it("publishes the earlier manifest again, and files its artifacts as they were", async () => {
      const owner = await publisher(server);
      await owner.ok("folder.create", { slug: "drafts" });
      await text(owner, "other", "Be vague.", { folder: "drafts" });
      const seen = async () => ({
        manifest: (await owner.ok("agent.show", { agent })).manifest,
        folders: [await folderOf(owner, "soul"), await folderOf(owner, "other")],
        brain: JSON.stringify(await sit(owner)).match(/Be \w+\./)[0],
      });
      const before = await seen();
      const { run_id: run } = await owner.call("agent.publish", { manifest: withBrain("other") });
      const after = await seen();
      assert.deepEqual([before.brain, after.brain], ["Be frank.", "Be vague."]);

      const undone = await undo(owner, run);
      assert.deepEqual([undone.irreversible, await seen()], [[], before]);
      assert.equal((await owner.ok("agent.show", { agent })).publishedVersion, 3);
      await undo(owner, undone.run_id);
      assert.deepEqual(await seen(), after);
      await owner.ok("agent.publish", { manifest: withBrain("soul") });
      await owner.refused("UNDO_CONFLICT", "undo", { run, reason: "No" });
    });

    it("keeps a later change of display, and a version whose predecessor has lost an artifact", async () => {
      const owner = await publisher(server, {}, { other: "Be vague." });
      const first = await owner.call("agent.publish", { manifest: withBrain("other", "Coach") });
      await owner.ok("agent.set-display", { agent, displayName: "Later" });
      await undo(owner, first.run_id);
      const { brain, display } = (await owner.ok("agent.show", { agent })).manifest;
      assert.deepEqual([brain, display], [coach.brain, { displayName: "Later" }]);

      const second = await owner.call("agent.publish", { manifest: withBrain("other", "Later") });
      await owner.ok("artifact.delete", { artifact: "soul" });
      const { changes, irreversible } = await undo(owner, second.run_id);
      assert.deepEqual(changes, []);
      assert.match(irreversible.map(({ reason }) => reason).join(), /needs soul, which has been erased/);
    });

    it("does not hand a team's brain back to whoever has left it", async () => {
      const { ann, bob, team } = await crew(server);
      await text(bob, "other", "Be vague.", { teams: [team] });
      const { run_id: run } = await bob.call("agent.publish", {
        manifest: withBrain("other"),
        teamSlug: team,
      });
      await ann.ok("team.leave", { team });
      const { message } = await bob.refused("FORBIDDEN", "undo", { run, reason: "No" });
      assert.match(message, /needs soul/);
    });

    it("archives an agent and a mount that the run made, until they are published or loaded again", async () => {
      const owner = await server.account();
      const run = await inRun(owner);
      await text(run, "soul", "Be frank.");
      await run.ok("agent.publish", { manifest: coach });
      await run.ok("agent.mount", { imprintSlug: agent });
      await (await sit(run)).record("patterns", { note: "Misleading" });
      const listed = async () => [
        (await owner.ok("agent.list")).length,
        (await owner.ok("agent.mounts")).length,
      ];

      const undone = await undo(owner, run.id);
      assert.deepEqual([undone.irreversible, await listed()], [[], [0, 0]]);
      assert.match(
        (await owner.refused("MOUNT_NAME_TAKEN", "agent.mount", { imprintSlug: agent })).message,
        /archived/,
      );
      const redone = await undo(owner, undone.run_id);
      assert.deepEqual(await listed(), [1, 1]);
      await undo(owner, redone.run_id);
      await owner.ok("agent.publish", { manifest: coach });
      assert.doesNotMatch(JSON.stringify(await sit(owner)), /Misleading/);
      assert.deepEqual(await listed(), [1, 1]);
    });
  });
