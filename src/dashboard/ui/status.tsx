import { Badge, type Tone } from "./page.tsx";

const TONES: Record<Tone, string[]> = {
  accent: ["open", "running", "active"],
  good: ["succeeded", "done", "approved", "accepted", "ready", "created"],
  warn: ["needs_you", "needs_changes", "pending", "proposed", "partial", "rolled_back", "drifted"],
  bad: ["failed", "refused", "rejected", "deleted"],
};

const toneOf = (status: string) =>
  (Object.keys(TONES) as Tone[]).find((tone) => TONES[tone].includes(status));

/** A status has one colour, whatever it is the status of. */
export const Status = ({ of }: { of: string }) => <Badge tone={toneOf(of)}>{of.replaceAll("_", " ")}</Badge>;
