import { misfits } from "../problems.ts";
import type { JsonObject } from "../schema.ts";
import { type Fault, fault, type Path, unless } from "./fault.ts";
import { Manifest } from "./manifest.ts";
import { RULES, type Sections } from "./rules.ts";
import { modernized } from "./spellings.ts";

/** Everything that is wrong with a manifest in itself. With no faults, `sections` is the whole manifest. */
export function checkManifest(given: JsonObject): { sections: Sections; faults: Fault[] } {
  const manifest = modernized(withoutNulls(given));
  const misfitting = Object.entries(Manifest.properties).flatMap(([section, schema]) =>
    section in manifest
      ? misfits(schema, manifest[section]).map(({ path, message }) =>
          fault([section, ...numbered(path)], message),
        )
      : unless(!Manifest.required.some((name) => name === section), [section], "is required"),
  );
  const broken = new Set(misfitting.map(({ path }) => `${path[0]}`));
  const sections: Sections = Object.fromEntries(Object.entries(manifest).filter(([key]) => !broken.has(key)));
  return { sections, faults: [...misfitting, ...RULES.flatMap((rule) => rule(sections, broken))] };
}

const numbered = (path: Path) => path.map((step) => (/^\d+$/.test(`${step}`) ? Number(step) : step));

/** A section that is null is one that was left out. */
const withoutNulls = (manifest: JsonObject) =>
  Object.fromEntries(Object.entries(manifest).filter(([, value]) => value !== null));
