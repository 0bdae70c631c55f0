import { useState } from "react";
import { useRoute } from "wouter";
import { Button } from "../ui/button.tsx";
import { Check, Field, Form } from "../ui/form.tsx";
import { Entrance, useSignIn } from "./entrance.tsx";

export default function Login() {
  const [atLogin] = useRoute("/login");
  const signIn = useSignIn({ stay: !atLogin });
  const [byCode, setByCode] = useState(false);
  return (
    <Entrance title="Sign in">
      {byCode ? (
        <Form key="code" submit="Open the account" run={({ code }) => signIn.asAccount({ code })}>
          <Field
            label="Link code"
            name="code"
            inputMode="numeric"
            autoComplete="one-time-code"
            hint="The six digits that rip operator-link prints. You get that account's rights, for an hour."
            autoFocus
            required
          />
        </Form>
      ) : (
        <Form
          key="password"
          submit="Sign in"
          run={({ name = "", password = "", kept }) => signIn.asOperator({ name, password }, !!kept)}
        >
          <Field label="Name" name="name" autoComplete="username" autoFocus required />
          <Field label="Password" name="password" type="password" autoComplete="current-password" required />
          <Check label="Stay signed in on this device" name="kept" />
        </Form>
      )}
      <Button label={byCode ? "Use a password" : "Use a link code"} onClick={() => setByCode(!byCode)} />
      {!byCode && (
        <small>
          First time here? Open the setup link that <code>rip serve</code> printed.
        </small>
      )}
    </Entrance>
  );
}
