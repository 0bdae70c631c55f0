import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { user } from "../support/rip.ts";
import { useServer } from "../support/server.ts";

describe("teams and share links on the command line", () => {
  const server = useServer();

  it("adds a colleague at once, and takes a local alias wherever a team is named", async () => {
    const [ada, bo] = [user(server), await server.account("bo")];
    const cached = () => JSON.parse(readFileSync(join(ada.configDir, "teams.json"), "utf8"));
    await ada.ok("account create --alias ada");
    const { id } = await ada.ok("team create research");
    await ada.ok("team create constructor");
    await ada.ok("team alias research r");
    await ada.refused("ALIAS_TAKEN", "team alias constructor r");
    await ada.refused("TEAM_NOT_FOUND", "team alias unknown u");
    assert.equal((await ada.ok("team add r bo")).status, "added");
    assert.match((await ada.rip("team show r --pretty")).stdout, /bo +member/);

    const { teams } = await ada.ok(
      "artifact publish --type text --title Plan --content one --alias plan --visibility private --team r,constructor",
    );
    assert.deepEqual(teams, ["research", "constructor"]);
    assert.equal(await bo.ok("artifact.cat", { artifact: "_research/plan" }), "one");
    assert.equal((await ada.ok("artifact list --team r")).length, 1);
    assert.deepEqual((await ada.ok("artifact team remove plan r")).teams, ["constructor"]);

    const applied = await ada.ok(
      "publisher apply --team r --display-name Lab --email lab@example.com --json",
    );
    assert.equal(applied.teamId, id);

    await ada.ok("team delete constructor");
    await ada.ok("team sync");
    const { syncedAt } = cached().research;
    assert.deepEqual(cached(), {
      research: { id, name: "research", slug: "research", alias: "r", role: "owner", syncedAt },
    });
  });

  it("files uploads and moved artifacts in a team's folder, which shares them", async () => {
    const [cy, di] = [user(server), await server.account("di")];
    await cy.ok("account create --alias cy");
    await cy.ok("team create design");
    await cy.ok("team add design di");
    await cy.ok("folder create drafts");
    await cy.ok("folder create drafts --team design");
    writeFileSync(join(cy.home, "a.bin"), "a");
    const upload = (flags) => cy.ok(`artifact upload a.bin --visibility private ${flags}`);
    await Promise.all(["--alias a --team design --folder drafts", "--alias b", "--alias c"].map(upload));
    await cy.ok("artifact move b --folder drafts --team design");
    await cy.ok("artifact bulk move --ids c --folder drafts --team design");
    const { artifacts } = await di.ok("folder.show", { folder: "drafts", team: "design" });
    assert.deepEqual(artifacts.map(({ alias }) => alias).sort(), ["a", "b", "c"]);
    assert.deepEqual((await cy.ok("folder show drafts")).artifacts, []);
  });

  it("signs a link to an id, with which someone who has no account can work until it is revoked", async () => {
    const [owner, guest] = [user(server), user(server)];
    await owner.ok("account create --alias owner");
    const { id } = await owner.ok(
      "artifact publish --type text --title Plan --content one --alias draft --visibility private",
    );
    await owner.refused("INVALID_DURATION", "artifact share draft --expires soon");
    const { url, artifactId, perm } = await owner.ok("artifact share draft --expires 1h");
    assert.deepEqual([artifactId, perm], [id, ["comment", "version:create"]]);

    writeFileSync(join(guest.home, "two.txt"), "two");
    await guest.ok(["artifact", "update", url, "two.txt"]);
    await guest.ok(["artifact", "comment", url, "Changed"]);
    assert.equal((await guest.rip(["artifact", "cat", url])).stdout, "two");
    assert.match((await owner.rip("artifact versions draft --pretty")).stdout, /\(guest\)/);
    assert.match((await owner.rip("artifact comments draft --pretty")).stdout, /\(guest\)/);

    await owner.ok(["share", "revoke", url]);
    await guest.refused("INVALID_SHARE_LINK", ["artifact", "get", url]);

    writeFileSync(join(owner.home, "one.bin"), "one");
    const file = await owner.ok("artifact upload one.bin --visibility private");
    await guest.ok(["artifact", "update", (await owner.ok(["artifact", "share", file.id])).url, "two.txt"]);
    assert.equal((await owner.rip(["artifact", "cat", file.id])).stdout, "two");

    const { id: thread } = await owner.ok("thread create");
    const shared = await owner.ok(["thread", "share", thread]);
    await guest.ok(["msg", "send", url, "--thread", shared.url]);
    assert.equal((await guest.ok(["thread", "get", shared.url, "--messages"])).messages[0].body, url);
  });
});
