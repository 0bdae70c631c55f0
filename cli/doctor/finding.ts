/** What one check found. Only a `fail` keeps rip from working. */
export interface Finding {
  check: string;
  status: "ok" | "warn" | "fail";
  message: string;
  fix: string | null;
}

/** The ways in which the check of that name can end. */
export const outcomesOf = (check: string) => ({
  ok: (message: string): Finding => ({ check, status: "ok", message, fix: null }),
  warn: (message: string, fix: string): Finding => ({ check, status: "warn", message, fix }),
  fail: (message: string, fix: string): Finding => ({ check, status: "fail", message, fix }),
});
