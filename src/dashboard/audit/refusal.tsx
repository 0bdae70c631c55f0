import { EVERY_ACCOUNT, useRead } from "../api/queries.ts";
import { DialogButton } from "../ui/dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Checklist } from "./explain.tsx";

/** Why the attempt at a position in the log was refused, and whether it still would be. */
export const WhyRefused = ({ position }: { position: number }) => (
  <DialogButton label="Explain" title="Why it was refused">
    {() => <Explained position={position} />}
  </DialogButton>
);

function Explained({ position }: { position: number }) {
  return (
    <Loaded from={useRead("audit", { cursor: `${position + 1}`, limit: 1 }, EVERY_ACCOUNT)}>
      {({ attempts: [attempt] }) => {
        if (attempt?.position !== position) return <p>This attempt is not yours to see.</p>;
        const { command, error, subjects, account_id } = attempt;
        return (
          <div className="stack">
            <p>
              It was answered with <code>{error}</code>.
            </p>
            {subjects[0] ? (
              <Checklist subject={subjects[0]} action={command} account={account_id} />
            ) : (
              <p className="muted">
                It reached nothing that has guards to go through, and its input is not kept.
              </p>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}
