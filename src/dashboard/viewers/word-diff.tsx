import { useMemo } from "react";
import { diffWords } from "../../../domain/artifact/diff.ts";
import { Diff } from "./diff.tsx";

const MOST_MS = 200;

export default function WordDiff({ before, after }: { before: string; after: string }) {
  const payload = useMemo(() => {
    const deadline = Date.now() + MOST_MS;
    return diffWords(before, after, () => deadline - Date.now());
  }, [before, after]);
  return <Diff payload={payload} />;
}
