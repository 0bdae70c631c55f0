import { Form } from "../ui/form.tsx";
import { INTENTS, type Message } from "./author.tsx";

export interface Draft {
  body: string;
  intent?: NonNullable<Message["intent"]>;
}

export function Composer({
  label,
  send,
}: {
  label: "Reply" | "Comment";
  send(draft: Draft): Promise<unknown>;
}) {
  const intents = (
    <select name="intent" aria-label="Intent">
      <option value="">No intent</option>
      {Object.keys(INTENTS).map((intent) => (
        <option key={intent}>{intent}</option>
      ))}
    </select>
  );
  return (
    <Form
      className="composer"
      submit="Send"
      beside={intents}
      run={({ body = "", intent }) => send({ body, intent: intent as Draft["intent"] })}
    >
      <textarea name="body" rows={2} aria-label={label} placeholder={`${label}…`} required />
    </Form>
  );
}
