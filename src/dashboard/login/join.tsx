import { useRoute } from "wouter";
import { call } from "../api/call.ts";
import { Field, Form, type Values } from "../ui/form.tsx";
import { Entrance, useLinkToken, useSignIn } from "./entrance.tsx";
import { NewPassword, newPasswordIn } from "./new-password.tsx";

/** The setup link makes the first admin, and an invitation any later operator. */
export default function Join() {
  const [first] = useRoute("/setup");
  const token = useLinkToken() ?? "";
  const signIn = useSignIn();
  async function join(values: Values) {
    const credentials = { name: values.name ?? "", password: newPasswordIn(values) };
    await call(first ? "operator.setup" : "operator.accept", { token, ...credentials });
    await signIn.asOperator(credentials, false, "/operator/accounts");
  }
  return (
    <Entrance title={first ? "Become this server's admin" : "Become an operator"}>
      <Form submit="Continue" run={join}>
        <Field label="Name" name="name" autoComplete="username" hint="In lower case." autoFocus required />
        <NewPassword label="Password" />
      </Form>
    </Entrance>
  );
}
