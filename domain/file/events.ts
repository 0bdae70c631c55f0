import { event } from "../event.ts";
import { Uuid } from "../schema.ts";

/** Happens only in the commit that publishes the artifact, and nothing but deletion reverses it. */
export const MadePublicAsset = event("artifact.made_public_asset", { structure: { artifactId: Uuid } });
