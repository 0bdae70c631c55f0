import type { Code, HeldKeypair, Login, Operator } from "../../domain/operator/state.ts";
import { table } from "../table.ts";

export const operators = table<Operator>("operators", {
  columns: { id: "uuid", name: "text", admin: "boolean", passwordHash: "text", joinedAt: "timestamptz" },
  key: ["id"],
  indexes: ["(name)"],
});

export const logins = table<Login>("logins", {
  columns: { id: "text", operatorId: "uuid", expiresAt: "timestamptz" },
  key: ["id"],
  indexes: ["(operator_id)", "(expires_at)"],
});

export const codes = table<Code>("codes", {
  columns: {
    id: "text",
    kind: "text",
    issuer: "text",
    signed: "boolean",
    admin: "boolean",
    keyExpiresAt: "timestamptz",
    expiresAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(issuer)", "(expires_at)"],
});

export const heldKeypairs = table<HeldKeypair>("held_keypairs", {
  columns: { id: "text", sealedSecretKey: "text" },
  key: ["id"],
});
