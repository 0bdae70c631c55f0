import { Brain, FileText, Table2 } from "lucide-react";
import { useRead } from "../api/queries.ts";
import { count } from "../ui/format.ts";
import { Item, List } from "../ui/list.tsx";
import { Empty, Loaded } from "../ui/loaded.tsx";
import { Section } from "../ui/page.tsx";

const LAYERS = [
  ["private", "Private to this account"],
  ["team", "The team's"],
  ["shared", "Shared by every mount of the agent"],
] as const;

export function Memory({ mount }: { mount: string }) {
  return (
    <Loaded from={useRead("agent.show-mount", { mount })}>
      {({ layers }) => {
        const sections = LAYERS.flatMap(([layer, title]) => {
          const { tables = [], memoryArtifacts = [] } = layers[layer] ?? {};
          const items = [
            ...tables.map(({ slug, artifactId, rowCount }) => (
              <Item
                key={artifactId}
                icon={Table2}
                href={`/s/${artifactId}`}
                title={slug}
                aside={count(rowCount, "row")}
              />
            )),
            ...memoryArtifacts.map(({ logicalAlias, artifactId, purpose }) => (
              <Item key={artifactId} icon={FileText} href={`/s/${artifactId}`} title={logicalAlias}>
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
