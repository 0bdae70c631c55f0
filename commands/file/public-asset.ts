import Type, { type Static, type TObject } from "typebox";
import type { ArtifactType, Visibility } from "../../domain/artifact/kinds.ts";
import { MadePublicAsset } from "../../domain/file/events.ts";
import { assertFitsPublicAsset } from "../../domain/file/public-asset.ts";

/** Releases of the Tokenrip CLI spell it both ways. */
export const publicAssetFields = {
  publicAsset: Type.Optional(
    Type.Boolean({ description: "Give each of its versions a direct, cacheable URL." }),
  ),
  public_asset: Type.Optional(Type.Boolean({ description: "The same as `publicAsset`." })),
};

type Asking = Static<TObject<typeof publicAssetFields>> & { type: ArtifactType; visibility?: Visibility };

const isAsked = (input: Asking) => input.publicAsset ?? input.public_asset;

/** A public asset is `public` unless its input says `link`. */
export function withAssetDefaults<Input extends Asking>(input: Input): Input {
  if (!isAsked(input)) return input;
  assertFitsPublicAsset(input);
  return { ...input, visibility: input.visibility ?? "public" };
}

export const publicAssetEvents = (artifactId: string, input: Asking) =>
  isAsked(input) ? [MadePublicAsset.of({ artifactId })] : [];
