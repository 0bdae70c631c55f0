import { MessagesSquare, Search } from "lucide-react";
import { usePages } from "../api/queries.ts";
import { ICONS } from "../artifact/kinds.ts";
import { count } from "../ui/format.ts";
import { Item, List } from "../ui/list.tsx";
import { Empty, Loaded, More } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { Tabs, useParameter } from "../ui/tabs.tsx";
import { Time } from "../ui/time.tsx";

const PAGE = 25;

export default function SearchPage() {
  const [q = ""] = useParameter("q");
  const [tab] = useParameter("tab");
  const type = tab === "artifact" || tab === "thread" ? tab : undefined;
  const found = usePages(
    "search",
    { q, type, limit: PAGE },
    ({ total }, { length }) => length * PAGE < total && { offset: length * PAGE },
  );
  const first = found.data?.[0];
  return (
    <Page
      title="Search"
      about={first ? `${first.total_capped ? "Over " : ""}${count(first.total, "result")} for “${q}”` : q}
    >
      <Tabs tabs={{ "": "Everything", artifact: "Artifacts", thread: "Threads" }} />
      <Loaded from={found}>
        {(pages) => (
          <List empty={<Empty icon={Search} title="Nothing matches" />}>
            {pages
              .flatMap((page) => page.results)
              .map(({ id, title, snippet, updated_at, artifact, thread }) => (
                <Item
                  key={id}
                  icon={artifact ? ICONS[artifact.artifact_type] : MessagesSquare}
                  href={artifact ? `/s/${id}` : `/operator/threads/${id}?at=${thread?.match_sequence ?? ""}`}
                  title={title ?? "A thread"}
                  aside={<Time at={updated_at} />}
                >
                  {snippet && <Snippet text={snippet} />}
                </Item>
              ))}
          </List>
        )}
      </Loaded>
      <More of={found} />
    </Page>
  );
}

/** The server puts `**` around the words that matched. */
const Snippet = ({ text }: { text: string }) =>
  [...text.matchAll(/\*\*(.+?)\*\*|(?:(?!\*\*).)+|\*/gs)].map(({ 0: whole, 1: word, index }) =>
    word ? <strong key={index}>{word}</strong> : whole,
  );
