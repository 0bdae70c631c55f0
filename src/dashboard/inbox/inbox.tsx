import { Check, CheckCheck, FileText, Inbox } from "lucide-react";
import type { Output } from "../api/call.ts";
import { useRead } from "../api/queries.ts";
import { authorOf, Intent } from "../thread/author.tsx";
import { Action } from "../ui/button.tsx";
import { count } from "../ui/format.ts";
import { Item, List } from "../ui/list.tsx";
import { Empty, Loaded } from "../ui/loaded.tsx";
import { Badge, Page } from "../ui/page.tsx";
import { Time } from "../ui/time.tsx";
import { clear, type Entry } from "./clear.ts";

type News = Output<"inbox">["threads" | "artifacts"][number];

/** Of each kind. Both together fit in one call that clears them. */
const SHOWN = 100;

/** `through` is what was on the screen, so that anything newer stays in the inbox. */
const entryOf = (news: News): Entry =>
  "thread_id" in news
    ? { subject_type: "thread", subject_id: news.thread_id, through: news.through }
    : { subject_type: "artifact", subject_id: news.artifact_id, through: news.through };

export default function InboxPage() {
  const inbox = useRead("inbox", { limit: SHOWN });
  const { threads = [], artifacts = [], threads_capped, artifacts_capped } = inbox.data ?? {};
  const all = [...threads, ...artifacts].sort((a, b) => b.position - a.position);
  const none = (
    <Empty icon={Inbox} title="Nothing new">
      Messages and new versions appear here as they arrive.
    </Empty>
  );
  return (
    <Page
      title="Inbox"
      about="What this account has not cleared yet. Its agent reads the same inbox."
      actions={
        all.length > 0 && <Action label="Clear all" icon={CheckCheck} run={() => clear(all.map(entryOf))} />
      }
    >
      <Loaded from={inbox}>
        {() => (
          <List empty={none}>
            {all.map((news) => (
              <NewsItem key={entryOf(news).subject_id} news={news} />
            ))}
          </List>
        )}
      </Loaded>
      {(threads_capped || artifacts_capped) && (
        <p className="muted">There is more, which shows as you clear these.</p>
      )}
    </Page>
  );
}

function NewsItem({ news }: { news: News }) {
  const shared = {
    aside: <Time at={news.updated_at} />,
    actions: <Action label="Clear" icon={Check} tone="quiet" compact run={() => clear([entryOf(news)])} />,
  };
  if (!("thread_id" in news))
    return (
      <Item {...shared} icon={FileText} href={`/s/${news.artifact_id}`} title={news.title}>
        {count(news.new_version_count, "new version")}
      </Item>
    );
  const { kind, name, icon } = authorOf(news.last_sender);
  return (
    <Item
      {...shared}
      icon={icon}
      href={`/operator/threads/${news.thread_id}`}
      title={news.title ?? name}
      badges={
        <>
          <Intent intent={news.last_intent} />
          {news.new_message_count > 1 && <Badge>{news.new_message_count} new</Badge>}
        </>
      }
    >
      <strong>
        {name} ({kind})
      </strong>{" "}
      {news.last_body_preview}
    </Item>
  );
}
