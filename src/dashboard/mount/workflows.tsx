import { Table2 } from "lucide-react";
import { useLocation } from "wouter";
import { reading, useRead, write } from "../api/queries.ts";
import { Rows } from "../table/rows.tsx";
import { AddRow } from "../table/table.tsx";
import { count } from "../ui/format.ts";
import { Empty, Loaded } from "../ui/loaded.tsx";
import { useParameter } from "../ui/tabs.tsx";

export function Workflows({ mount }: { mount: string }) {
  const [, navigate] = useLocation();
  const [asked, hrefWith] = useParameter("table");
  return (
    <Loaded from={useRead("agent.table-list", { mount })}>
      {(all) => {
        const tables = all.filter(({ templateKind }) => templateKind === "workflow_table");
        const chosen = tables.find(({ slug }) => slug === asked) ?? tables[0];
        if (!chosen) return <Empty icon={Table2} title="Its agent has no workflow table" />;
        const { slug: table, artifactId: artifact, schema } = chosen;
        return (
          <>
            <div className="actions">
              <select
                aria-label="Table"
                value={table}
                onChange={({ target }) => navigate(hrefWith(target.value))}
              >
                {tables.map(({ slug, rowCount }) => (
                  <option key={slug} value={slug}>
                    {slug} ({count(rowCount, "row")})
                  </option>
                ))}
              </select>
            </div>
            <Rows
              key={table}
              label={table}
              columns={schema}
              read={(query) => reading("table.rows", { artifact, ...query })}
              save={({ id: row, revision }, data) =>
                write("agent.table-patch", { mount, table, row, data, expectedRevision: revision })
              }
              actions={
                <AddRow
                  columns={schema}
                  add={(row) => write("agent.table-append", { mount, table, rows: [row] })}
                />
              }
            />
          </>
        );
      }}
    </Loaded>
  );
}
