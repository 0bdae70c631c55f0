import { clerk, publishClerk } from "../../tool/agent.ts";
import { signedIn } from "../outcomes.ts";

const aSession =
  (rest) =>
  async ({ owner, name }) => {
    await publishClerk(owner, clerk(name));
    const { sessionToken } = await owner.ok("agent.load", { agent: name, capabilities: [] });
    return { token: sessionToken, ...rest(name) };
  };

const expect = signedIn("SESSION_NOT_FOUND", { owner: "ok" });

export const rows = {
  "agent.tool-execute": {
    given: aSession((name) => ({ bind: "parse", args: { artifact: `${name}-soul` } })),
    expect,
  },
  "agent.tool-submit": {
    given: aSession(() => ({ bind: "reddit", payload: { rows: [{ title: "A" }] } })),
    expect,
  },
};
