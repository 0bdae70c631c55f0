import { Sparkles } from "lucide-react";
import { useDeferredValue, useState } from "react";
import { usePages } from "../api/queries.ts";
import { Item, List } from "../ui/list.tsx";
import { Empty, Loaded, More } from "../ui/loaded.tsx";
import { Badge, Page } from "../ui/page.tsx";

const PAGE = 50;

export default function Agents() {
  const [typed, setTyped] = useState("");
  const query = useDeferredValue(typed.trim()) || undefined;
  const listed = usePages(
    "agent.browse",
    { query, limit: PAGE },
    (page, { length }) => page.length === PAGE && { offset: length * PAGE },
    { keep: true },
  );
  const none = (
    <Empty icon={Sparkles} title={query ? "No agent matches" : "No agent is listed yet"}>
      An approved publisher can list an agent for anyone to mount.
    </Empty>
  );
  return (
    <Page
      title="Agents"
      about="Published on this server, for anyone to mount."
      actions={
        <input
          type="search"
          aria-label="Find an agent"
          placeholder="Find an agent"
          onChange={({ target }) => setTyped(target.value)}
        />
      }
    >
      <Loaded from={listed}>
        {(pages) => (
          <List empty={none}>
            {pages.flat().map(({ slug, display, publisher, isFeatured }) => (
              <Item
                key={slug}
                icon={Sparkles}
                href={`/agents/${slug}`}
                title={display.displayName}
                badges={isFeatured !== null && <Badge tone="accent">featured</Badge>}
              >
                {[display.tagline, publisher && `by ${publisher.displayName}`].filter(Boolean).join(" · ")}
              </Item>
            ))}
          </List>
        )}
      </Loaded>
      <More of={listed} />
    </Page>
  );
}
