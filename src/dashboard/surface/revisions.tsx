import { usePages, write } from "../api/queries.ts";
import { Action } from "../ui/button.tsx";
import { size } from "../ui/format.ts";
import { Item, List } from "../ui/list.tsx";
import { Loaded, More } from "../ui/loaded.tsx";
import { Badge } from "../ui/page.tsx";
import { Time } from "../ui/time.tsx";
import type { Surface } from "./bridge.ts";

const PAGE = 50;

export function Revisions({ surface: { publicId: surface, revision: current } }: { surface: Surface }) {
  const listed = usePages(
    "surface.revisions",
    { surface, limit: PAGE },
    (page, { length }) => page.length === PAGE && { offset: length * PAGE },
  );
  const restore = (revisionId: string) =>
    write("surface.restore", { surface, revisionId, expectedRevision: current });
  return (
    <>
      <Loaded from={listed}>
        {(pages) => (
          <List empty={null}>
            {pages.flat().map(({ id, revision, title, sizeBytes, createdAt }) => (
              <Item
                key={id}
                title={`Revision ${revision}`}
                badges={revision === current && <Badge tone="good">current</Badge>}
                aside={<Time at={createdAt} />}
                actions={revision !== current && <Action label="Restore" run={() => restore(id)} />}
              >
                {title} · {size(sizeBytes)}
              </Item>
            ))}
          </List>
        )}
      </Loaded>
      <More of={listed} />
    </>
  );
}
