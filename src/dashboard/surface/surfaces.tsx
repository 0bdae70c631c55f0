import { AppWindow } from "lucide-react";
import { usePages } from "../api/queries.ts";
import { Item, List } from "../ui/list.tsx";
import { Empty, Loaded, More } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { useParameter } from "../ui/tabs.tsx";
import { Time } from "../ui/time.tsx";
import { Badges } from "./badges.tsx";

const PAGE = 50;

/** With `?mount=`, only that mount's. */
export default function Surfaces() {
  const [mountId] = useParameter("mount");
  const listed = usePages(
    "surface.list",
    { mountId, limit: PAGE },
    (page, { length }) => page.length === PAGE && { offset: length * PAGE },
  );
  const none = (
    <Empty icon={AppWindow} title="No surfaces yet">
      Ask your agent for a board or an editor, and point it to <a href="/for-ai/surfaces.md">the guide</a>.
    </Empty>
  );
  return (
    <Page title="Surfaces" about="Pages that your agent has made for working with its data.">
      <Loaded from={listed}>
        {(pages) => (
          <List empty={none}>
            {pages.flat().map((surface) => (
              <Item
                key={surface.publicId}
                icon={AppWindow}
                href={`/x/${surface.publicId}`}
                title={surface.title}
                badges={<Badges surface={surface} />}
                aside={<Time at={surface.updatedAt} />}
              >
                {surface.description}
              </Item>
            ))}
          </List>
        )}
      </Loaded>
      <More of={listed} />
    </Page>
  );
}
