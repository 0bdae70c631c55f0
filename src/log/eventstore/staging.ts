import sql from "sql-template-tag";
import type { Step } from "../../db/steps.ts";
import type { Append } from "../event-log.ts";

/**
 * Stores a batch's content ahead of the batch, with a note by which it is found if the batch never enters the
 * log. Rows of an earlier try of the same batch are replaced.
 */
export function stage({ after, links, vault }: Append): Step {
  const first = after.position + 1;
  const hashes = links.map(({ hash }) => hash);
  return [
    vault,
    sql`delete from vault where position between ${first} and ${after.position + links.length}
      and hash = any(${hashes})`,
    sql`insert into staged (position, hashes) values (${first}, ${hashes})`,
  ];
}

/**
 * Settles every staged batch, of any writer, whose first position has been taken: if another commit took it, the
 * batch's content goes. Until then an append that seemed lost may yet arrive, and its content must stay.
 */
export const SWEEP = sql`
  with settled as (
    delete from staged where position <= (select position from head)
    returning position, hashes, hashes[1] <> (select hash from commits where position = staged.position) as lost
  )
  delete from vault
  where position = any(array(
      select generate_series(position, position + cardinality(hashes) - 1) from settled where lost))
    and hash = any(array(select unnest(hashes) from settled where lost))`;
