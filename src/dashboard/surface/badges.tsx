import { count } from "../ui/format.ts";
import { Badge } from "../ui/page.tsx";
import type { Surface } from "./bridge.ts";

export function Badges({ surface }: { surface: Surface }) {
  const { status, isDefault, lastValidation, changedSinceValidation } = surface;
  const errors = changedSinceValidation ? 0 : (lastValidation?.errorCount ?? 0);
  return (
    <>
      {status === "draft" && <Badge tone="warn">draft</Badge>}
      {isDefault && <Badge tone="accent">default</Badge>}
      {errors > 0 && <Badge tone="bad">{count(errors, "error")}</Badge>}
    </>
  );
}
