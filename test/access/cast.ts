import { caller } from "../support/api.ts";
import { linkTo } from "../support/link.ts";

export async function admit(owner, team, account) {
  await account.ok("team.accept-invite", { token: (await owner.ok("team.invite", { team })).token });
}

/**
 * The callers of the access table. The owner makes everything. The collaborator is in the owner's threads, and
 * the member in the owner's team. The ex-member was in that team while the scene was set. The guest has no
 * account, and the fullest link to what the call names. Both keys are the owner's.
 */
export async function assemble(server) {
  const names = ["owner", "collaborator", "member", "exMember", "stranger"];
  const accounts = Object.fromEntries(
    await Promise.all(names.map(async (name) => [name, await server.account(name.toLowerCase())])),
  );
  const { owner, member, exMember } = accounts;
  const { slug: team } = await owner.ok("team.create", { slug: "crew" });
  await admit(owner, team, member);
  const { id: elsewhere } = await owner.ok("thread.create", {});

  const bearing = (apiKey, link) => caller(() => server.url, apiKey, link);
  const readOnly = await owner.ok("auth.keys.create", { name: "reader", read_only: true });
  const revoked = await owner.ok("auth.keys.create", { name: "revoked" });
  await owner.ok("auth.keys.revoke", { key: "revoked" });
  const callers = {
    ...accounts,
    anonymous: server.anonymous,
    readOnlyKey: bearing(readOnly.api_key),
    revokedKey: bearing(revoked.api_key),
  };

  let scenes = 0;
  return {
    as(role, { artifact, thread = elsewhere }) {
      if (role !== "guest") return callers[role];
      const byId = /^[0-9a-f-]{36}$/.test(artifact);
      return bearing(undefined, linkTo(byId ? `artifact:${artifact}` : `thread:${thread}`, owner));
    },
    withSpareKey: async (role) =>
      accounts[role] &&
      bearing((await accounts[role].ok("auth.keys.create", { name: `spare-${++scenes}` })).api_key),
    /** `mark` is a word to put in whatever must stay hidden, and `name` a slug that is not taken. `role` will be the caller. */
    async stage(given = () => ({}), role = "exMember") {
      const [mark, name] = [`hidden${++scenes}word`, `scene-${scenes}`];
      if (role === "exMember") await admit(owner, team, exMember);
      const input = await given({ ...accounts, server, team, mark, name });
      if (role === "exMember") await exMember.ok("team.leave", { team });
      return { input, mark };
    },
  };
}
