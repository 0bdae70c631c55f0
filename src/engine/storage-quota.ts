import { LRUCache } from "lru-cache";
import sql from "sql-template-tag";
import type { Caller } from "../../domain/caller.ts";
import { refuse } from "../../domain/errors.ts";
import type { NewEvent } from "../../domain/event.ts";
import { stagedPrefix } from "../../domain/file/upload.ts";
import { hostSubject } from "../../domain/share/link.ts";
import type { Db, Staging } from "../../readmodels/scope.ts";
import { model } from "../model.ts";

/** What an account had in the vault when it was last measured. */
interface Measure {
  vault: number;
  blobs: number;
  through: number;
  lastErasure: number;
}

const NOTHING: Measure = { vault: 0, blobs: 0, through: 0, lastErasure: 0 };

/**
 * Holds each account to so many bytes that it or its guests wrote, and nobody erased. That is measured in the store, so it
 * holds on every node, and only the commits since the last measure are read.
 */
export class StorageQuota {
  readonly #measures = new LRUCache<string, Measure>({ max: 100_000 });

  constructor(
    private readonly db: Db,
    private readonly bytes: number,
  ) {}

  /** Where the request does not fit, what refuses it should it turn out to store anything. */
  async vetoOn(caller: Caller, { input, bytes = 0 }: { input: object; bytes?: number }) {
    const size = Math.max(bytes, Object(Reflect.get(input, "file")).sizeBytes ?? 0);
    if (size < (await this.#roomOf(caller, size))) return undefined;
    return (events: NewEvent[]) => {
      if (addsContent(events)) throw this.#refusal();
    };
  }

  /**
   * What refuses a size of the upload `name` that could not be stored. Unfinished uploads have a quota of their
   * own: counted with the rest, one that broke off could keep its owner from trying again for a day.
   */
  async boundOnUpload(caller: Caller, name: string, staging: Staging): Promise<(size: number) => void> {
    const others = await staging.sizes(stagedPrefix(caller));
    others.delete(name);
    if ([...others.values()].reduce((sum, size) => sum + size, 0) >= this.bytes && !caller.operatorId)
      throw this.#refusal(" As much again is in unfinished uploads, which go after a day.");
    const room = await this.#roomOf(caller, Infinity);
    return (size) => {
      if (size >= room) throw this.#refusal();
    };
  }

  /** It may be less than the truth, if `wanted` bytes fit all the same. */
  async #roomOf(caller: Caller, wanted: number): Promise<number> {
    const accountId = caller.accountId ?? caller.link?.issuerId;
    // An operator is never held up, so that they can always give a reason or a verdict.
    if (!accountId || caller.operatorId !== undefined) return Infinity;
    const room = ({ vault, blobs }: Measure) => this.bytes - vault - blobs;
    const known = this.#measures.get(accountId) ?? NOTHING;
    let found = await this.#measure(accountId, known);
    // An erasure frees room in commits that were counted long ago. That matters only once room is short.
    if (known.through > 0 && found.lastErasure > known.lastErasure) {
      found =
        wanted < room(found)
          ? { ...found, lastErasure: known.lastErasure }
          : await this.#measure(accountId, NOTHING);
    }
    this.#measures.set(accountId, found);
    return room(found);
  }

  #refusal(more = "") {
    const message = `An account may store ${this.bytes} bytes (RIPLOG_STORAGE_QUOTA_BYTES).${more}`;
    return refuse("STORAGE_FULL", message);
  }

  /** A version that a guest added has no author. Its host is the artifact's owner, since nobody else can share one. */
  async #measure(accountId: string, since: Measure): Promise<Measure> {
    const [found = NOTHING] = await this.db.query<Measure>(sql`
      select
        (select position from head) as through,
        (select coalesce(max(position), 0) from commits where erased) as "lastErasure",
        (select coalesce(sum(vault.size), 0)::bigint from (
          select position from attempts where account_id = ${accountId}
          union all
          select position from attempt_tags where tag = ${hostSubject(accountId)}
        ) as written join vault using (position) where position > ${since.through}) as vault,
        (select coalesce(sum(size_bytes), 0)::bigint from (
          select blob_id, size_bytes from versions where created_by = ${accountId} and blob_id is not null
          union
          select blob_id, size_bytes from versions
          where created_by is null and blob_id is not null
            and (select owner_id from artifacts where id = artifact_id) = ${accountId}
          union
          select blob_id, size_bytes from surface_revisions where created_by = ${accountId} and blob_id is not null
        ) as files) as blobs`);
    return { ...found, vault: since.vault + found.vault };
  }
}

/** Whatever erases is let through although it may give a reason, or nobody could ever make room. */
function addsContent(events: NewEvent[]): boolean {
  const definitions = events.map(({ type, data }) => ({ ...model.event(type).definition, data }));
  return (
    !definitions.some(({ erases, data }) => erases?.(data).length) &&
    definitions.some(({ content, data }) => Object.keys(content).some((field) => data[field] != null))
  );
}
