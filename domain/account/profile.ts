import type { Static, TObject } from "typebox";
import { entity } from "../entity.ts";
import { AccountRegistered, ProfileSet, type ProfileText } from "./events.ts";

/** What an account says of itself. It is apart from `Account`, which is loaded far more often. */
export interface Profile extends Static<TObject<typeof ProfileText>> {
  id: string;
  isPublic: boolean;
}

export const BLANK_PROFILE = {
  isPublic: false,
  tag: null,
  description: null,
  website: null,
  email: null,
  metadata: null,
};

export const Profile = entity<Profile>("profile", {
  evolve: (on) => [
    on.create(AccountRegistered, "accountId", () => BLANK_PROFILE),
    on.change(ProfileSet, "accountId", (_profile, { accountId: _, ...set }) => ({
      ...BLANK_PROFILE,
      ...set,
    })),
  ],
});
