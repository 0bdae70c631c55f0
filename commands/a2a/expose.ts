import Type from "typebox";
import { MountExposed } from "../../domain/mount/events.ts";
import { managesMount } from "../../domain/mount/rights.ts";
import { Fields, Nullable, Uuid } from "../../domain/schema.ts";
import { agentUrl } from "../../readmodels/a2a/subject.ts";
import { MountReference, mountSubject } from "../../readmodels/mount/subject.ts";
import { write } from "../operation.ts";

export const expose = write({
  name: "agent.mount-a2a",
  summary:
    "Have a mount take tasks over A2A, or stop that. Its card is then open to whoever has its address.",
  routes: ["PUT /v0/mounts/:mount/a2a"],
  access: "account",
  input: Fields({ mount: MountReference, exposed: Type.Boolean() }),
  output: Type.Object({ id: Uuid, exposed: Type.Boolean(), url: Nullable(Type.String()) }),
  on: { mount: mountSubject },
  guards: [managesMount],
  decide: ({ input: { exposed }, subject: { id, a2a } }, { settings }) => ({
    events: exposed === a2a ? [] : [MountExposed.of({ mountId: id, a2a: exposed })],
    answer: () => ({ id, exposed, url: exposed ? agentUrl(id, settings) : null }),
  }),
});
