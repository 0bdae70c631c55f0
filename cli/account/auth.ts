import { command, type Group } from "../command.ts";
import { claim, link, login } from "../operator/auth.ts";
import { details, time } from "../render.ts";
import { keys } from "./keys.ts";

export const auth: Group = {
  whoami: command({
    summary: "Show the account that you are acting as.",
    example: "rip --agent editor auth whoami",
    run: ({ client }) => client.call("auth.whoami", {}),
    text: (me) => details(me.alias ?? "(no alias)", { id: me.agent_id, registered: time(me.registered_at) }),
  }),
  login,
  claim,
  link,
  keys: { summary: "List, make and revoke API keys.", load: async () => keys },
};
