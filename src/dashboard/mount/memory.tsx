import { Brain, FileText, Table2 } from "lucide-react";
import { useRead } from "../api/queries.ts";
import { textOf } from "../table/cell.tsx";
import { Grid } from "../table/grid.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { count } from "../ui/format.ts";
import { Item, List } from "../ui/list.tsx";
import { Empty, Loaded } from "../ui/loaded.tsx";
import { Section } from "../ui/page.tsx";

const LAYERS = [
  ["private", "Private to this account"],
  ["team", "The team's"],
  ["shared", "Shared by every mount of the agent"],
] as const;

const NEWEST = 500;

export function Memory({ mount }: { mount: string }) {
  const own = useRead("agent.list", { limit: 500 }).data;
  return (
    <Loaded from={useRead("agent.show-mount", { mount })}>
      {({ layers, mount: { imprintId } }) => {
        const sections = LAYERS.flatMap(([layer, title]) => {
          const { tables = [], memoryArtifacts = [] } = layers[layer] ?? {};
          // The shared memory of somebody else's agent is reached only through the mount.
          const opens = layer !== "shared" || own?.some(({ id }) => id === imprintId);
          const hrefOf = (artifact: string) => (opens ? `/s/${artifact}` : undefined);
          const items = [
            ...tables.map(({ slug, artifactId, rowCount, schema }) => (
              <Item
                key={artifactId}
                icon={Table2}
                href={hrefOf(artifactId)}
                title={slug}
                aside={count(rowCount, "row")}
                actions={
                  own &&
                  !opens && (
                    <DialogButton label="Newest rows" title={slug}>
                      {() => <Newest mount={mount} table={slug} columns={schema.map(({ name }) => name)} />}
                    </DialogButton>
                  )
                }
              />
            )),
            ...memoryArtifacts.map(({ logicalAlias, artifactId, purpose }) => (
              <Item key={artifactId} icon={FileText} href={hrefOf(artifactId)} title={logicalAlias}>
                {purpose}
              </Item>
            )),
          ];
          if (items.length === 0) return [];
          return (
            <Section key={layer} title={title}>
              <List empty={null}>{items}</List>
            </Section>
          );
        });
        if (sections.length > 0) return sections;
        return (
          <Empty icon={Brain} title="No memory yet">
            What the agent declares is made at its first load.
          </Empty>
        );
      }}
    </Loaded>
  );
}

const Newest = ({ mount, table, columns }: { mount: string; table: string; columns: string[] }) => (
  <Loaded from={useRead("agent.table-rows", { mount, table, sort: "createdAt:desc", limit: NEWEST })}>
    {(rows) => (
      <Grid
        label={table}
        columns={columns}
        length={rows.length}
        cell={(row, column) =>
          textOf(new Map(Object.entries(rows[row]?.data ?? {})).get(columns[column] ?? "") ?? null)
        }
      />
    )}
  </Loaded>
);
