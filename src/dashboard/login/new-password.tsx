import { Field, type Values } from "../ui/form.tsx";

export const NewPassword = ({ label }: { label: string }) => (
  <>
    <Field
      label={label}
      name="chosen"
      type="password"
      autoComplete="new-password"
      minLength={8}
      hint="At least 8 characters. Keep it from your agents."
      required
    />
    <Field label="Type it again" name="again" type="password" autoComplete="new-password" required />
  </>
);

export function newPasswordIn({ chosen = "", again }: Values): string {
  if (chosen !== again) throw new Error("The password was not typed the same way twice.");
  return chosen;
}
