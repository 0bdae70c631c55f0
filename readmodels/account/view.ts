import Type, { type Static } from "typebox";
import { ProfileText } from "../../domain/account/events.ts";
import { hasExpired, shortId } from "../../domain/account/key.ts";
import { Profile } from "../../domain/account/profile.ts";
import { Account, type Key } from "../../domain/account/state.ts";
import { Nullable, Time } from "../../domain/schema.ts";
import { referred, type Scope, type World } from "../scope.ts";

export const ProfileView = Type.Object({
  agent_id: Type.String(),
  alias: Nullable(Type.String()),
  ...ProfileText,
  is_public: Type.Boolean(),
  registered_at: Time,
});

export async function profileView(world: World, accountId: string): Promise<Static<typeof ProfileView>> {
  const { alias, registeredAt } = await referred(world, Account, accountId);
  const { tag, description, website, email, metadata, isPublic } = await referred(world, Profile, accountId);
  const text = { tag, description, website, email, metadata };
  return { agent_id: accountId, alias, ...text, is_public: isPublic, registered_at: registeredAt };
}

export const KeyView = Type.Object({
  id: Type.String(),
  name: Nullable(Type.String()),
  read_only: Type.Boolean(),
  mcp_only: Type.Boolean({ description: "An operator granted it to an MCP client." }),
  created_at: Time,
  expires_at: Nullable(Time),
  expired: Type.Boolean(),
  current: Type.Boolean({ description: "It is the key that this call was made with." }),
});

export const keyView = (key: Key, scope: Scope): Static<typeof KeyView> => ({
  id: shortId(key),
  name: key.name,
  read_only: key.readOnly,
  mcp_only: key.mcpOnly,
  created_at: key.createdAt,
  expires_at: key.expiresAt,
  expired: hasExpired(key, scope.now),
  current: key.id === scope.key?.id,
});
