import Type, { type Static } from "typebox";
import { Line, Matching } from "../schema.ts";

export const Application = Type.Object({
  displayName: Line(200),
  contactEmail: Matching(/^[^\s@]{1,64}@[^\s@]{1,255}$/, "an email address"),
  bio: Type.Optional(Type.String({ maxLength: 5000 })),
  websiteUrl: Type.Optional(Matching(/^https?:\/\/\S{1,2000}$/, "an http or https URL")),
});
export type Application = Static<typeof Application>;
