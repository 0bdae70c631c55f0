import { X } from "lucide-react";
import { store } from "../api/store.ts";

interface Toast {
  text: string;
  failed?: boolean;
  undo?: () => Promise<unknown>;
}

const SHOWN_MS = 7000;

const shown = store<Toast | undefined>(undefined);

/** Says what came of an action. A failure stays until it is dismissed. */
export function toast(text: string, options: Omit<Toast, "text"> = {}): void {
  const next = { text, ...options };
  shown.set(next);
  if (!next.failed) setTimeout(() => shown.get() === next && shown.set(undefined), SHOWN_MS);
}

export const toastFailure = (error: Error) => toast(error.message, { failed: true });

export function Toasts() {
  const current = shown.use();
  const dismiss = () => shown.set(undefined);
  return (
    <div role="status" className="toasts">
      {current && (
        <div className={current.failed ? "toast failed" : "toast"}>
          <span>{current.text}</span>
          {current.undo && (
            <button type="button" onClick={() => current.undo?.().then(dismiss, toastFailure)}>
              Undo
            </button>
          )}
          <button type="button" aria-label="Dismiss" onClick={dismiss}>
            <X />
          </button>
        </div>
      )}
    </div>
  );
}
