import { Readable } from "node:stream";
import sql from "sql-template-tag";
import Type, { type Static, type TObject, type TSchema } from "typebox";
import { refuse } from "../domain/errors.ts";
import { Count, Fields, Matching } from "../domain/schema.ts";
import manifest from "../package.json" with { type: "json" };
import { Bytes, type Declaration, Download } from "../readmodels/operation.ts";
import { dump } from "./backup/dump.ts";
import { encode } from "./backup/parts.ts";
import { restoreCopy } from "./log/eventstore/copy.ts";
import { exportLog } from "./log/export.ts";
import { verifyLog } from "./log/verify.ts";
import { compareWithReplay, rebuild } from "./projector/rebuild.ts";
import { catchUp } from "./store/recover.ts";
import type { Store } from "./store/store.ts";
import { rewrap } from "./vault/data-key.ts";

/** An operation on the store as a whole. It appends nothing to the log. */
export interface Maintenance<
  Name extends string = string,
  Output extends TSchema = TSchema,
  Input extends TObject = TObject,
> extends Declaration<Name, Input, Output> {
  kind: "maintenance";
  handle(store: Store, input: Static<Input>): Promise<Static<Output>>;
}

function maintenance<const Name extends string, Output extends TSchema>(
  definition: Omit<Maintenance<Name, Output>, "kind" | "input">,
): Maintenance<Name, Output, TObject<Record<never, never>>> {
  return { kind: "maintenance", input: Fields({}), ...definition };
}

const health = maintenance({
  name: "health",
  summary: "Succeed only while both reads and writes work.",
  routes: ["GET /v0/health"],
  access: "anyone",
  output: Type.Object({ version: Type.String() }),
  async handle(store) {
    // It changes nothing, but a database that has gone read-only refuses it.
    await store.db.query(sql`update head set position = position where false`);
    await store.db.assertRoom();
    await catchUp(store).catch((error) => {
      throw refuse("UNAVAILABLE", error.message);
    });
    return { version: manifest.version };
  },
});

const rebuildProjections = maintenance({
  name: "projections.rebuild",
  summary: "Make the read models anew from the log, while the old ones go on serving.",
  routes: ["POST /v0/admin/projections/rebuild"],
  access: "admin",
  output: Type.Object({ commits: Count }),
  async handle(store) {
    await restoreCopy(store, "whole");
    const { position } = await rebuild(store);
    await store.present.refresh();
    return { commits: position };
  },
});

const verifyProjections = maintenance({
  name: "projections.verify",
  summary: "Replay the log aside, and compare every row with the read models.",
  routes: ["POST /v0/admin/projections/verify"],
  access: "admin",
  output: Type.Object({
    commits: Count,
    tables: Type.Array(Type.Object({ table: Type.String(), rows: Count })),
  }),
  async handle(store) {
    const { position, tables } = await compareWithReplay(store);
    const differences = tables.filter(({ missing, unexpected }) => missing + unexpected > 0);
    if (differences.length > 0) {
      const listed = differences.map(
        (each) => `${each.table} (${each.missing} missing, ${each.unexpected} unexpected)`,
      );
      throw refuse("PROJECTIONS_DIFFER", `Rows differ from the log in ${listed.join(", ")}.`, {
        differences,
      });
    }
    return { commits: position, tables: tables.map(({ table, rows }) => ({ table, rows })) };
  },
});

const verify = maintenance({
  name: "log.verify",
  summary: "Check the hash chain, the vault and the blobs, and name the first broken position.",
  routes: ["POST /v0/admin/log/verify"],
  access: "admin",
  output: Type.Object({ commits: Count, hash: Type.String() }),
  async handle(store) {
    const { position, hash } = await verifyLog(store);
    return { commits: position, hash };
  },
});

const exportAll = maintenance({
  name: "log.export",
  summary: "Answer the whole log as JSON Lines, with the content that has not been erased.",
  routes: ["GET /v0/admin/log/export"],
  access: "admin",
  output: Bytes,
  handle: async ({ db }) =>
    new Download("application/x-ndjson", Readable.from(exportLog(db), { objectMode: false })),
});

const backUp = maintenance({
  name: "backup.export",
  summary: "Answer a backup of the log, its content and its blobs, verified as it is read.",
  routes: ["GET /v0/admin/backup"],
  access: "admin",
  output: Bytes,
  handle: async (store) =>
    new Download("application/octet-stream", Readable.from(encode(dump(store)), { objectMode: false })),
});

const MasterKey = Matching(/^[0-9a-f]{64}$/, "64 lowercase hex digits");
const [Rotation, Nothing] = [Fields({ current: MasterKey, next: MasterKey }), Type.Object({})];

const rotateKey: Maintenance<"master-key.rotate", typeof Nothing, typeof Rotation> = {
  kind: "maintenance",
  name: "master-key.rotate",
  summary: "Have the store open with another master key from now on.",
  routes: ["POST /v0/admin/master-key"],
  access: "store",
  input: Rotation,
  output: Nothing,
  async handle({ db }, { current, next }) {
    await rewrap(db, Buffer.from(current, "hex"), Buffer.from(next, "hex"));
    return {};
  },
};

export const maintenanceOperations = [
  health,
  rebuildProjections,
  verifyProjections,
  verify,
  exportAll,
  backUp,
  rotateKey,
];
