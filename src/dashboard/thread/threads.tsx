import { MessagesSquare, Plus } from "lucide-react";
import { useLocation } from "wouter";
import { usePages, write } from "../api/queries.ts";
import { Ask } from "../ui/dialog.tsx";
import { Field, TextArea, type Values } from "../ui/form.tsx";
import { count } from "../ui/format.ts";
import { Item, List } from "../ui/list.tsx";
import { Empty, Loaded, More } from "../ui/loaded.tsx";
import { Badge, Page } from "../ui/page.tsx";
import { Tabs, useParameter } from "../ui/tabs.tsx";
import { Time } from "../ui/time.tsx";

export default function Threads() {
  const state = useParameter("tab")[0] === "closed" ? "closed" : "open";
  const listed = usePages(
    "thread.list",
    { state },
    ({ next_cursor }) => next_cursor && { cursor: next_cursor },
  );
  return (
    <Page title="Threads" actions={<NewThread />}>
      <Tabs tabs={{ "": "Open", closed: "Closed" }} />
      <Loaded from={listed}>
        {(pages) => (
          <List empty={<Empty icon={MessagesSquare} title={`No ${state} threads`} />}>
            {pages
              .flatMap((page) => page.threads)
              .map(
                ({
                  thread_id,
                  title,
                  team,
                  artifact_id,
                  message_count,
                  last_message_preview,
                  updated_at,
                }) => (
                  <Item
                    key={thread_id}
                    icon={MessagesSquare}
                    href={`/operator/threads/${thread_id}`}
                    title={title ?? last_message_preview ?? "An empty thread"}
                    badges={(team || artifact_id) && <Badge>{team ?? "comments"}</Badge>}
                    aside={<Time at={updated_at} />}
                  >
                    {count(message_count, "message")}
                    {title && last_message_preview && ` · ${last_message_preview}`}
                  </Item>
                ),
              )}
          </List>
        )}
      </Loaded>
      <More of={listed} />
    </Page>
  );
}

function NewThread() {
  const [, navigate] = useLocation();
  async function open({ to = "", title, body = "" }: Values) {
    const collaborators = to.split(/[\s,]+/).filter(Boolean);
    const { id } = await write("thread.create", { collaborators, message: { body }, metadata: { title } });
    navigate(`/operator/threads/${id}`);
  }
  return (
    <Ask label="New thread" icon={Plus} tone="primary" submit="Send" run={open}>
      <Field label="To" name="to" hint="Aliases or ids, with commas between them." required />
      <Field label="Title" name="title" />
      <TextArea label="Message" name="body" required />
    </Ask>
  );
}
