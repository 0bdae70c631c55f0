import { useWaiting } from "./waiting.ts";

export function WaitingCount() {
  const { total, more } = useWaiting().data ?? {};
  return (
    !!total && (
      <span className="badge warn">
        {total}
        {more && "+"}
      </span>
    )
  );
}
