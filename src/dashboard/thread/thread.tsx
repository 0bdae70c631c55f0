import { Check, CircleCheckBig, RotateCcw, UserPlus } from "lucide-react";
import { Link, useParams } from "wouter";
import { call, type Output } from "../api/call.ts";
import { useRead, write } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { linkAllows } from "../api/share-link.ts";
import { clear } from "../inbox/clear.ts";
import { Sought } from "../shell/sought.tsx";
import { Action } from "../ui/button.tsx";
import { Ask } from "../ui/dialog.tsx";
import { Field } from "../ui/form.tsx";
import { count, nameOf, webAddress } from "../ui/format.ts";
import { Badge, Page } from "../ui/page.tsx";
import { useParameter } from "../ui/tabs.tsx";
import { Composer } from "./composer.tsx";
import { History } from "./history.tsx";

type Thread = Output<"thread.get">;

export default function ThreadPage() {
  const { id: thread = "" } = useParams();
  return (
    <Sought
      from={useRead("thread.get", { thread })}
      as={(account) => call("thread.get", { thread }, { account })}
    >
      {(found) => <Conversation thread={found} />}
    </Sought>
  );
}

function Conversation({ thread }: { thread: Thread }) {
  const { id, title, state, collaborators, message_count, resolution, refs, artifact_id } = thread;
  const accountId = useSession()?.account?.agent_id;
  const member = collaborators.some(({ agent_id }) => agent_id === accountId);
  const [at] = useParameter("at");
  const links = [...(artifact_id ? [{ id, type: "artifact", target_id: artifact_id }] : []), ...refs];
  return (
    <Page
      title={title ?? (artifact_id ? "Comments" : "Thread")}
      back={member && { href: "/operator/threads", label: "Threads" }}
      about={
        <>
          <Badge tone={state === "open" ? "good" : undefined}>{state}</Badge>
          {collaborators.map(nameOf).join(", ")} · {count(message_count, "message")}
        </>
      }
      actions={member && <Actions thread={thread} />}
    >
      {links.length > 0 && (
        <div className="actions">
          {links.map((link) => (
            <Ref key={link.id} {...link} />
          ))}
        </div>
      )}
      <History thread={id} length={message_count} at={Number(at) || undefined} />
      {state === "closed" ? (
        <p className="card muted">
          This thread is closed. {typeof resolution?.message === "string" && resolution.message}
        </p>
      ) : (
        (member || artifact_id || linkAllows("comment")) && (
          <Composer label="Reply" send={(draft) => write("msg.send", { thread: id, ...draft })} />
        )
      )}
    </Page>
  );
}

function Ref({ type, target_id }: { type: string; target_id: string }) {
  const artifact = useRead("artifact.get", type === "artifact" && { artifact: target_id });
  return type === "artifact" ? (
    <Link href={`/s/${target_id}`}>{artifact.data?.title ?? "An artifact"}</Link>
  ) : (
    <a href={webAddress(target_id)} rel="noreferrer" target="_blank">
      {target_id}
    </a>
  );
}

function Actions({ thread: { id: thread, state } }: { thread: Thread }) {
  return (
    <>
      <Ask
        label="Add someone"
        icon={UserPlus}
        tone="quiet"
        compact
        submit="Add"
        run={({ agent_id = "" }) => write("thread.add-collaborator", { thread, agent_id })}
      >
        <Field
          label="Account"
          name="agent_id"
          hint="An alias or id. It can read all that was said before."
          required
        />
      </Ask>
      <Action
        label="Clear from inbox"
        icon={Check}
        run={() => clear([{ subject_type: "thread", subject_id: thread }])}
      />
      {state === "closed" ? (
        <Action
          label="Reopen"
          icon={RotateCcw}
          run={() => write("thread.close", { thread, state: "open" })}
        />
      ) : (
        <Ask
          label="Close thread"
          icon={CircleCheckBig}
          submit="Close it"
          run={({ message }) =>
            write("thread.close", { thread, state: "closed", resolution: { closed: true, message } })
          }
        >
          <Field label="Resolution" name="message" hint="Optional: what was decided." />
        </Ask>
      )}
    </>
  );
}
