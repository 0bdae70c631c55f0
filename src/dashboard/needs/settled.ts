import { toast } from "../ui/toast.tsx";

/** What was decided has left the page with the button that had the focus, so the keyboard goes on from the top. */
export function settled(text: string, failed = false): void {
  toast(text, { failed });
  document.querySelector("main")?.focus({ preventScroll: true });
}
