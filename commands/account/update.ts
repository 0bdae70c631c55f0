import Type, { type TSchema } from "typebox";
import { AccountRenamed, ProfileSet } from "../../domain/account/events.ts";
import { Profile } from "../../domain/account/profile.ts";
import { AccountAlias, assertAliasIsFree } from "../../domain/account/register.ts";
import { Account } from "../../domain/account/state.ts";
import { invalid } from "../../domain/errors.ts";
import { Fields, JsonObject, Line, Matching, Nullable } from "../../domain/schema.ts";
import { assertWithin, jsonBytes } from "../../domain/settings.ts";
import { oneLine } from "../../domain/text.ts";
import { ProfileView, profileView } from "../../readmodels/account/view.ts";
import { referred, type World } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";

const Clearable = <Schema extends TSchema>(schema: Schema) => Type.Optional(Nullable(schema));

export async function rename(world: World, accountId: string, alias: string | null | undefined) {
  if (alias === undefined || alias === (await referred(world, Account, accountId)).alias) return [];
  if (alias) assertAliasIsFree(alias, await world.one(Account, { alias }));
  return [AccountRenamed.of({ accountId, alias })];
}

export const updateProfile = write({
  name: "auth.update",
  summary: "Change the account's alias or profile. A field left out stays, and null clears one.",
  routes: ["PATCH /v0/accounts/me"],
  access: "account",
  input: Fields({
    alias: Clearable(AccountAlias),
    tag: Clearable(Line(80)),
    description: Clearable(Type.String({ maxLength: 2000 })),
    website: Clearable(Matching(/^https?:\/\/[^\s\p{Cc}]{1,2000}$/u, "an http or https URL")),
    email: Clearable(Matching(/^[^\s@\p{Cc}]{1,64}@[^\s@\p{Cc}]{1,255}$/u, "an email address")),
    is_public: Type.Optional(Type.Boolean()),
    metadata: Clearable(JsonObject),
  }),
  output: ProfileView,
  prepare({ website, metadata }, { settings }) {
    if (website && !URL.canParse(website)) throw invalid("website", "must be an http or https URL");
    if (metadata) assertWithin(settings.limits, "messageBytes", jsonBytes(metadata), "metadata");
  },
  async decide({ input: { alias, is_public, ...text } }, { world, caller: { accountId } }) {
    const { id: _, ...before } = await referred(world, Profile, accountId);
    const after = { ...before, ...text, isPublic: is_public ?? before.isPublic };
    if (text.tag) after.tag = oneLine("tag", text.tag);
    const changed = JSON.stringify(after) !== JSON.stringify(before);
    return {
      events: [
        ...(await rename(world, accountId, alias)),
        ...(changed ? [ProfileSet.of({ accountId, ...after })] : []),
      ],
      answer: () => profileView(world, accountId),
    };
  },
});
