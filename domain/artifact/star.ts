import { entity } from "../entity.ts";
import { ArtifactStarred, ArtifactUnstarred } from "./events.ts";

/** One account's mark on an artifact, which nobody else sees. */
export interface Star {
  id: string;
  accountId: string;
  artifactId: string;
  starredAt: string;
}

export const starId = ({ accountId, artifactId }: Pick<Star, "accountId" | "artifactId">) =>
  `${accountId}/${artifactId}`;

export const Star = entity<Star>("star", {
  owner: (star) => star.accountId,
  evolve: (on) => [
    on.create(ArtifactStarred, starId, ({ accountId, artifactId }, { occurredAt }) => ({
      accountId,
      artifactId,
      starredAt: occurredAt,
    })),
    on.change(ArtifactUnstarred, starId, () => null),
  ],
});
