import { Fields } from "../../domain/schema.ts";
import { overseenMountSubject } from "../mount/overseen.ts";
import { MountReference } from "../mount/subject.ts";
import { read } from "../operation.ts";
import { resolve } from "../subject.ts";
import { PolicyView, policyView } from "./view.ts";

export const policyRead = read({
  name: "policy.show",
  summary: "Show a mount's mode and budgets, and what it has spent today.",
  routes: ["GET /v0/mounts/:mount/policy"],
  access: "signed-in",
  input: Fields({ mount: MountReference }),
  output: PolicyView,
  handle: async ({ mount }, scope) => policyView(await resolve(overseenMountSubject, mount, scope), scope),
});
