import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { catalog } from "../../src/catalog.ts";

/**
 * A file in `rows` maps the names of an area's operations to a row, or to a list of rows that each say `when`.
 * `given` sets the scene and answers the input; `expect` is what each caller must get; `outcome`, where success
 * alone says too little, names what a success amounts to; `endsKey` has each account call with a spare key.
 */
const folder = new URL("rows/", import.meta.url);
const files = await Promise.all(
  readdirSync(folder).map((name) => import(`./rows/${basename(name, ".ts")}.ts`)),
);

export const entries = files.flatMap(({ rows }) => Object.entries(rows));

const table = new Map(entries);

export const rowsOf = ({ name }) => [table.get(name) ?? []].flat();

/** An operation without a route is a step of another, and no caller can reach it. */
export const reachable = catalog.filter(({ routes }) => routes.length > 0);
