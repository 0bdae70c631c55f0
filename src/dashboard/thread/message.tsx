import { Time } from "../ui/time.tsx";
import { authorOf, Intent, type Message } from "./author.tsx";
import "./thread.css";

/** Its body is shown as it was written, so nothing in it can pass for a part of the page. */
export function MessageItem({ message }: { message: Message }) {
  const { sender, intent, body, data, redacted, created_at, sequence } = message;
  const { kind, name, icon: Icon } = authorOf(sender);
  return (
    <article className={`message ${kind}`} data-sequence={sequence}>
      <span className="avatar">
        <Icon />
      </span>
      <header>
        <strong title={sender.agent_id ?? undefined}>{name}</strong>
        <span className="badge kind">{kind}</span>
        <Intent intent={intent} />
        <small>
          <Time at={created_at} />
        </small>
      </header>
      {redacted ? (
        <p className="muted">Redacted{redacted.reason && `: ${redacted.reason}`}</p>
      ) : (
        <p dir="auto">{body}</p>
      )}
      {data && (
        <details>
          <summary>Data</summary>
          <pre>{JSON.stringify(data, null, 2)}</pre>
        </details>
      )}
    </article>
  );
}
