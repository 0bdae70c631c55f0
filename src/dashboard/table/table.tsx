import { Plus, Table2 } from "lucide-react";
import { useState } from "react";
import type { Column } from "../../../domain/table/column.ts";
import { reading, write } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import type { Artifact } from "../artifact/kinds.ts";
import { Ask, Dialog } from "../ui/dialog.tsx";
import { Field, Form, Select, type Values } from "../ui/form.tsx";
import { Empty } from "../ui/loaded.tsx";
import { toast } from "../ui/toast.tsx";
import { choicesOf, textOf, valueIn } from "./cell.tsx";
import { type Row, Rows } from "./rows.tsx";

export default function Table({
  artifact: { id: artifact, title, metadata, ownerId, teams },
}: {
  artifact: Artifact;
}) {
  const columns = metadata?.schema as Column[];
  const editable = useSession()?.account?.agent_id === ownerId || teams.length > 0;
  const [doomed, setDoomed] = useState<Row>();
  const save = ({ id: row, revision }: Row, data: Record<string, unknown>) =>
    write("table.update", { artifact, row, data, expectedRevision: revision });
  if (columns.length === 0) return <Empty icon={Table2} title="This table has no columns yet" />;
  const newRow = <AddRow columns={columns} add={(row) => write("table.append", { artifact, rows: [row] })} />;
  return (
    <>
      <Rows
        label={title}
        columns={columns}
        read={(query) => reading("table.rows", { artifact, ...query })}
        {...(editable && { save, onDelete: setDoomed, actions: newRow })}
      />
      {doomed && (
        <Dialog title="Delete this row?" onClose={() => setDoomed(undefined)}>
          {(close) => (
            <Form
              submit="Delete"
              tone="danger"
              run={() => write("table.delete", { artifact, row_ids: [doomed.id] }).then(close)}
            >
              <p>
                {columns
                  .map(({ name }) => textOf(doomed.data[name]))
                  .filter(Boolean)
                  .join(" · ")
                  .slice(0, 200)}
              </p>
              <p className="muted">Undoing its run brings it back.</p>
            </Form>
          )}
        </Dialog>
      )}
    </>
  );
}

export function AddRow({
  columns,
  add,
}: {
  columns: Column[];
  add(row: Record<string, unknown>): Promise<unknown>;
}) {
  async function append(values: Values) {
    const cells = columns.map((column, place) => [column.name, valueIn(column, values[place] ?? "")]);
    await add(Object.fromEntries(cells));
    toast("The row is added.");
  }
  return (
    <Ask label="Add a row" icon={Plus} submit="Add" run={append}>
      {columns.map((column, place) => (
        <ColumnField key={column.name} column={column} name={`${place}`} />
      ))}
    </Ask>
  );
}

function ColumnField({ column, name }: { column: Column; name: string }) {
  const choices = choicesOf(column);
  if (!choices) return <Field label={column.name} name={name} placeholder={column.type} />;
  return (
    <Select label={column.name} name={name}>
      {["", ...choices].map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </Select>
  );
}
