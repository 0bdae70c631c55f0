import { listed, signedIn } from "../outcomes.ts";
import { beside } from "../scenes.ts";

const aContact = ({ owner, stranger, mark }) =>
  owner.ok("contacts.add", { agentId: stranger.id, label: mark });

export const rows = {
  "contacts.add": { given: ({ member }) => ({ agentId: member.id }), expect: signedIn("ok") },
  "contacts.list": {
    given: beside(aContact),
    outcome: listed,
    expect: signedIn("omitted", { owner: "shown" }),
  },
  "contacts.remove": {
    given: async (scene) => ({ contact: (await aContact(scene)).id }),
    expect: signedIn("CONTACT_NOT_FOUND", { owner: "ok" }),
  },
};
