import { Redirect } from "wouter";
import { Form } from "../ui/form.tsx";
import { Entrance, useLinkToken, useSignIn } from "./entrance.tsx";

/** Only the button spends the link, so a program that previews links does not use it up. */
export default function OperatorLink() {
  const token = useLinkToken();
  const signIn = useSignIn();
  if (!token) return <Redirect to="/login" replace />;
  return (
    <Entrance title="Open an account's dashboard">
      <Form submit="Open" run={() => signIn.asAccount({ token })}>
        <p>
          This link works once. For an hour you will have the rights of the account that made it, and no more.
        </p>
      </Form>
    </Entrance>
  );
}
