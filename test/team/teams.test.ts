import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { AMONG_STRANGERS } from "../support/link.ts";
import { useServer } from "../support/server.ts";

const DAY = 86_400_000;

describe("teams", () => {
  const server = useServer({ env: AMONG_STRANGERS });
  let ada, bo, cy;
  let made = 0;
  before(async () => {
    [ada, bo, cy] = await Promise.all(["ada", "bo", "cy"].map(server.account));
  });

  async function teamOf(owner, ...members) {
    const { slug: team } = await owner.ok("team.create", { slug: `team-${++made}` });
    for (const member of members) await member.ok("team.accept-invite", await invitation(owner, team));
    return team;
  }
  const invitation = async (by, team) => ({ token: (await by.ok("team.invite", { team })).token });
  const roles = async (by, team) =>
    (await by.ok("team.show", { team })).members.map(({ alias, role }) => `${alias} ${role}`);
  const publish = (by, fields) =>
    by.ok("artifact.publish", {
      type: "text",
      title: "Plan",
      content: "one",
      visibility: "private",
      ...fields,
    });
  async function inviteByMessage(by, team, invitee) {
    const { thread_id: thread } = await by.ok("team.add", { team, agentId: invitee.alias });
    const [message] = await invitee.ok("msg.list", { thread });
    return { token: message.body.split(" ").at(-1) };
  }

  it("speaks the wire form that the Tokenrip CLI reads", async () => {
    const created = await ada.http("POST", "/v0/teams", {
      body: { slug: "wire", name: "Wire", description: "Tests" },
    });
    const { id } = created.data;
    const { data: invite } = await ada.http("POST", "/v0/teams/wire/invite");
    assert.equal(invite.expires_in, "7 days");
    const joined = await bo.http("POST", "/v0/teams/accept-invite", { body: { token: invite.token } });
    assert.deepEqual([joined.data.id, joined.data.slug, joined.data.name], [id, "wire", "Wire"]);
    const [listed] = (await bo.http("GET", "/v0/teams")).data;
    assert.deepEqual([listed.slug, listed.role, listed.member_count], ["wire", "member", 2]);
    const { data: shown } = await bo.http("GET", `/v0/teams/${id}`);
    assert.deepEqual(
      [shown.owner_id, ...shown.members.map(({ agent_id }) => agent_id)],
      [ada.id, ada.id, bo.id],
    );
    assert.equal((await ada.http("DELETE", "/v0/teams/wire/members/bo")).status, 200);
    assert.equal((await ada.http("POST", "/v0/teams/wire/leave")).data.team_deleted, true);
    assert.deepEqual(await server.tracesOf(invite.token), []);
  });

  it("refuses a slug that is taken, malformed, or has another meaning in a URL", async () => {
    await bo.refused("TEAM_SLUG_TAKEN", "team.create", { slug: await teamOf(ada) });
    for (const slug of ["a", "A-team", "a/b", "-a", "x".repeat(51), "accept-invite", crypto.randomUUID()]) {
      assert.deepEqual((await ada.refused("INVALID_FIELD", "team.create", { slug })).details[0].path, [
        "slug",
      ]);
    }
  });

  it("gives a slug, and a token, to one of many who ask at once", async () => {
    const outcomes = async (calls) => (await Promise.all(calls)).map(({ error }) => error ?? "ok").sort();
    assert.deepEqual(await outcomes([ada, bo].map((by) => by.call("team.create", { slug: "race" }))), [
      "TEAM_SLUG_TAKEN",
      "ok",
    ]);
    const token = await invitation(ada, await teamOf(ada));
    assert.deepEqual(await outcomes([bo, cy].map((by) => by.call("team.accept-invite", token))), [
      "INVALID_INVITE",
      "ok",
    ]);
  });

  it("invites a stranger by a message whose token serves nobody else", async () => {
    const team = await teamOf(ada);
    const token = await inviteByMessage(ada, team, bo);
    assert.deepEqual(await roles(ada, team), ["ada owner"]);
    await cy.refused("INVALID_INVITE", "team.accept-invite", token);
    await bo.ok("team.accept-invite", token);
    assert.deepEqual(await roles(ada, team), ["ada owner", "bo member"]);
    assert.deepEqual(await server.eventsOf(() => ada.ok("team.add", { team, agentId: bo.id })), []);
  });

  it("lets no spare invitation undo a removal", async () => {
    const team = await teamOf(ada);
    const [first, spare] = [await inviteByMessage(ada, team, bo), await inviteByMessage(ada, team, bo)];
    await bo.ok("team.accept-invite", first);
    const own = await invitation(bo, team);
    await ada.ok("team.remove", { team, agentId: "bo" });
    for (const token of [first, spare, own]) await bo.refused("INVALID_INVITE", "team.accept-invite", token);
    await ada.refused("NOT_A_MEMBER", "team.remove", { team, agentId: "bo" });
  });

  it("ends an invitation after seven days, and with its team", async () => {
    const team = await teamOf(ada);
    const [early, late] = [await invitation(ada, team), await invitation(ada, team)];
    await server.advanceClock(7 * DAY - 60_000);
    await bo.ok("team.accept-invite", early);
    await server.advanceClock(60_000);
    await cy.refused("INVALID_INVITE", "team.accept-invite", late);
    const orphan = await invitation(bo, team);
    await ada.ok("team.delete", { team });
    await cy.refused("INVALID_INVITE", "team.accept-invite", orphan);
  });

  it("passes the owner's place on, to whom they name or else to the earliest member", async () => {
    const team = await teamOf(ada, bo, cy);
    await ada.ok("team.transfer", { team, agentId: "cy" });
    await ada.refused("FORBIDDEN", "team.delete", { team });
    await cy.ok("team.leave", { team });
    assert.deepEqual(await roles(bo, team), ["ada owner", "bo member"]);
    await ada.refused("NOT_A_MEMBER", "team.transfer", { team, agentId: "cy" });
  });

  it("shares an artifact as it is published, or later, and ends a leaver's access at once", async () => {
    const [team, other] = [await teamOf(ada, bo), await teamOf(ada)];
    const { id: artifact, teams } = await publish(ada, { teams: [team, team], team });
    assert.deepEqual(teams, [team]);
    assert.deepEqual((await ada.ok("artifact.team.add", { artifact, teams: [other, team] })).teams, [
      team,
      other,
    ]);
    assert.deepEqual((await bo.ok("artifact.get", { artifact })).teams, [team]);
    assert.equal((await bo.ok("artifact.update", { artifact, content: "two" })).createdByAlias, "bo");
    assert.deepEqual(
      (await bo.ok("artifact.list", { team })).map(({ id }) => id),
      [artifact],
    );

    await bo.ok("team.leave", { team });
    await bo.refused("NOT_FOUND", "artifact.cat", { artifact });
    await bo.refused("TEAM_NOT_FOUND", "artifact.list", { team });
  });

  it("publishes nothing when one of the teams is not the caller's", async () => {
    const teams = [await teamOf(ada), await teamOf(bo)];
    const events = await server.eventsOf(() =>
      ada.refused("TEAM_NOT_FOUND", "artifact.publish", {
        type: "text",
        title: "Plan",
        content: "one",
        teams,
      }),
    );
    assert.deepEqual(events, []);
  });

  it("files a new artifact in the folder of the first team", async () => {
    const team = await teamOf(ada, bo);
    await ada.ok("folder.create", { team, slug: "plans" });
    const { id, folder } = await publish(bo, { team, teams: [team], folder: "plans" });
    assert.equal(folder.teamSlug, team);
    assert.deepEqual(
      (await ada.ok("folder.show", { team, folder: "plans" })).artifacts.map((each) => each.id),
      [id],
    );
  });

  it("lets an owner who has left a team take an artifact back from it", async () => {
    const team = await teamOf(ada, bo);
    const { id: artifact } = await publish(bo, { teams: [team] });
    await bo.ok("team.leave", { team });
    await ada.ok("artifact.get", { artifact });
    assert.deepEqual((await bo.ok("artifact.team.remove", { artifact, team })).teams, []);
    await ada.refused("NOT_FOUND", "artifact.get", { artifact });
  });

  it("gives nothing of a deleted team to the next one with its slug", async () => {
    const team = await teamOf(ada, bo);
    const { id: artifact } = await publish(ada, { teams: [team], alias: "legacy" });
    await ada.ok("team.delete", { team });
    await bo.ok("team.create", { slug: team });
    for (const name of [artifact, `_${team}/legacy`])
      await bo.refused("NOT_FOUND", "artifact.get", { artifact: name });
    assert.deepEqual(await bo.ok("artifact.list", { team }), []);
    assert.deepEqual((await ada.ok("artifact.get", { artifact })).teams, []);
  });

  it("finds an alias among the caller's own artifacts, then their teams', then the public ones", async () => {
    const team = await teamOf(ada, bo);
    const found = async (by, artifact) => (await by.ok("artifact.get", { artifact })).id;
    const open = await publish(cy, { alias: "notes", visibility: "public" });
    assert.equal(await found(bo, "notes"), open.id);
    const shared = await publish(ada, { alias: "notes", visibility: "link", teams: [team] });
    for (const name of ["notes", `_${team}/notes`, "~ada/notes"])
      assert.equal(await found(bo, name), shared.id);
    assert.equal((await bo.http("GET", `/v0/artifacts/_${team}/notes/content`)).status, 200);
    for (const name of [`_${team}/notes`, "~ada/notes"])
      await cy.refused("NOT_FOUND", "artifact.get", { artifact: name });

    const own = await publish(bo, { alias: "notes", teams: [team] });
    assert.equal(await found(bo, "notes"), own.id);
    await bo.refused("AMBIGUOUS_ALIAS", "artifact.get", { artifact: `_${team}/notes` });
  });

  it("explains to a member what stops them", async () => {
    const team = await teamOf(ada, bo);
    const { id } = await publish(ada, { teams: [team] });
    const blockers = async (subject, action) => (await bo.ok("explain", { subject, action })).blockers;
    assert.deepEqual(await blockers(`artifact:${id}`), []);
    assert.deepEqual(await blockers(`artifact:${id}`, "artifact.team.add"), [
      "Only the artifact's owner may do that.",
    ]);
    assert.deepEqual(await blockers(`team:${team}`, "team.delete"), ["Only the team's owner may do that."]);
  });
});
