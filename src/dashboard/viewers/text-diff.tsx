import { lazy, Suspense } from "react";
import { Loading } from "../ui/loaded.tsx";

const WordDiff = lazy(() => import("./word-diff.tsx"));

/** The changes between two texts that the page already has. What compares them is loaded when it is needed. */
export const TextDiff = (texts: { before: string; after: string }) => (
  <Suspense fallback={<Loading />}>
    <WordDiff {...texts} />
  </Suspense>
);
