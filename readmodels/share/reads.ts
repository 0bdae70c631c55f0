import Type from "typebox";
import { refuse } from "../../domain/errors.ts";
import { Fields, Nullable, Reference, Uuid } from "../../domain/schema.ts";
import { accountSubject } from "../account/subject.ts";
import { artifactSubject } from "../artifact/subject.ts";
import { read } from "../operation.ts";
import { resolve, splitSubject } from "../subject.ts";
import { threadSubject } from "../thread/subject.ts";
import { sharersOf } from "./identify.ts";

const draft = read({
  name: "share.draft",
  summary: "Check that you may share something, and answer the ids for you to sign a link with.",
  routes: ["GET /v0/shares/draft"],
  access: "account",
  input: Fields({
    subject: Reference("`artifact:` and an id or alias, or `thread:` and an id."),
    audience: Type.Optional(Reference("The id or alias of the only account that the link is for.")),
  }),
  output: Type.Object({
    id: Uuid,
    url: Type.String({ description: "Add `?cap=` and the token to it." }),
    iss: Type.String(),
    sub: Type.String(),
    aud: Nullable(Type.String()),
    opens_by_id: Type.Boolean({ description: "The URL can be read without the token too." }),
  }),
  async handle(input, scope) {
    const { world, caller, settings } = scope;
    const { kind, reference } = splitSubject(input.subject, ["artifact", "thread"]);
    const artifact = kind === "artifact" ? await resolve(artifactSubject, reference, scope) : undefined;
    const { id } = artifact ?? (await resolve(threadSubject, reference, scope));
    const sharers = await sharersOf({ kind: artifact ? "artifact" : "thread", subjectId: id }, world);
    if (!sharers.includes(caller.accountId))
      throw refuse("FORBIDDEN", "Only its owner may share an artifact, and its comments go with it.");
    return {
      id,
      url: `${settings.publicUrl}/${artifact ? "s" : "threads"}/${id}`,
      iss: caller.accountId,
      sub: `${kind}:${id}`,
      aud: input.audience ? (await resolve(accountSubject, input.audience, scope)).id : null,
      opens_by_id: artifact !== undefined && artifact.visibility !== "private",
    };
  },
});

export const shareReads = [draft];
