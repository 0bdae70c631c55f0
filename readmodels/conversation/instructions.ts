import Type, { type Static } from "typebox";
import { Instructions, instructionsId } from "../../domain/conversation/state.ts";
import { Count, Nullable, Time } from "../../domain/schema.ts";
import type { World } from "../scope.ts";

const InstructionsView = Type.Object({
  text: Type.String(),
  revision: Type.With(Count, { description: "0 until they are first set." }),
  author_id: Nullable(Type.String()),
  updated_at: Nullable(Time),
});

export const PersonalInstructions = Type.Object({
  all_mounts: InstructionsView,
  this_mount: InstructionsView,
});

/** It checks nobody's rights. */
export async function personalInstructions(
  accountId: string,
  mountId: string,
  world: World,
): Promise<Static<typeof PersonalInstructions>> {
  const viewOf = async (mountId: string | null) => {
    const found = await world.get(Instructions, instructionsId({ accountId, mountId }));
    const { text = "", revision = 0, authorId = null, updatedAt = null } = found ?? {};
    return { text, revision, author_id: authorId, updated_at: updatedAt };
  };
  return { all_mounts: await viewOf(null), this_mount: await viewOf(mountId) };
}
