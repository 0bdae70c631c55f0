import type { LucideIcon } from "lucide-react";
import { type ComponentProps, useState } from "react";
import { toastFailure } from "./toast.tsx";

export interface ButtonProps extends Omit<ComponentProps<"button">, "children"> {
  label: string;
  icon?: LucideIcon;
  tone?: "primary" | "quiet" | "danger";
  /** Show the icon alone. The label is still its name. */
  compact?: boolean;
}

export function Button({ label, icon: Icon, tone, compact, ...rest }: ButtonProps) {
  const named = compact ? { "aria-label": label, title: label } : {};
  return (
    <button type="button" className={`button ${tone ?? ""} ${compact ? "compact" : ""}`} {...named} {...rest}>
      {Icon && <Icon />}
      {!compact && label}
    </button>
  );
}

/** A button that does one thing at once, and says so if it fails. It keeps the focus meanwhile. */
export function Action({ run, ...button }: ButtonProps & { run(): Promise<unknown> }) {
  const [busy, setBusy] = useState(false);
  async function act() {
    if (busy) return;
    setBusy(true);
    await run().catch(toastFailure);
    setBusy(false);
  }
  return <Button {...button} aria-busy={busy} onClick={act} />;
}
