import { Files } from "lucide-react";
import type { Input } from "../api/call.ts";
import { usePages, useRead } from "../api/queries.ts";
import { count } from "../ui/format.ts";
import { Item, List } from "../ui/list.tsx";
import { Empty, Loaded, More } from "../ui/loaded.tsx";
import { Badge, Page } from "../ui/page.tsx";
import { Tabs, useParameter } from "../ui/tabs.tsx";
import { Time } from "../ui/time.tsx";
import { FolderActions, Folders } from "./folders.tsx";
import { ICONS } from "./kinds.ts";

export default function Artifacts() {
  const [tab] = useParameter("tab");
  const [folder] = useParameter("folder");
  const stats = useRead("artifact.stats", {}).data;
  return (
    <Page
      title="Artifacts"
      about={stats ? count(stats.artifactCount, "artifact") : "\u00a0"}
      actions={<FolderActions />}
    >
      <Tabs tabs={{ "": "Recent", starred: "Starred", archived: "Archived" }} />
      {tab !== "starred" && <Folders />}
      {tab === "starred" ? (
        <ArtifactList starred />
      ) : (
        <ArtifactList folder={folder} archived={tab === "archived"} />
      )}
    </Page>
  );
}

export function ArtifactList({ starred, ...filter }: { starred?: true } & Input<"artifact.list">) {
  const listed = usePages(
    starred ? "artifact.starred" : "artifact.list",
    { ...filter, limit: 50 },
    (page) => {
      const cursor = page.at(-1)?.nextCursor;
      return cursor && { cursor };
    },
  );
  const none = (
    <Empty icon={Files} title={starred ? "Nothing is starred" : "No artifacts here"}>
      {starred ? "Star an artifact to keep it at hand." : "What agents publish appears here."}
    </Empty>
  );
  return (
    <>
      <Loaded from={listed}>
        {(pages) => (
          <List empty={none}>
            {pages
              .flat()
              .map(({ id, title, type, visibility, folder, rowCount, versionCount, updatedAt }) => (
                <Item
                  key={id}
                  href={`/s/${id}`}
                  icon={ICONS[type]}
                  title={title}
                  badges={
                    visibility !== "link" && (
                      <Badge tone={visibility === "public" ? "warn" : undefined}>{visibility}</Badge>
                    )
                  }
                  aside={<Time at={updatedAt} />}
                >
                  {type} · {rowCount === undefined ? count(versionCount, "version") : count(rowCount, "row")}
                  {folder && ` · ${folder.slug}`}
                </Item>
              ))}
          </List>
        )}
      </Loaded>
      <More of={listed} />
    </>
  );
}
