import { Archive, ArchiveRestore, Download, Pencil, Share2, Star, Trash2 } from "lucide-react";
import { useLocation } from "wouter";
import { call } from "../api/call.ts";
import { refresh, useRead, write } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { Action } from "../ui/button.tsx";
import { Ask, DialogButton } from "../ui/dialog.tsx";
import { Field, Select, TextArea, type Values } from "../ui/form.tsx";
import { download } from "./download.ts";
import { useFolders } from "./folders.tsx";
import type { Artifact } from "./kinds.ts";
import { Sharing } from "./sharing.tsx";

const ICON_ONLY = { tone: "quiet", compact: true } as const;

export function ArtifactActions({ artifact }: { artifact: Artifact }) {
  const account = useSession()?.account;
  const owned = account?.agent_id === artifact.ownerId;
  return (
    <>
      {account && artifact.state !== "archived" && <StarButton artifact={artifact.id} />}
      {owned && <OwnerActions artifact={artifact} />}
      <Action label="Download" icon={Download} {...(owned && ICON_ONLY)} run={() => download(artifact)} />
      {owned && (
        <DialogButton label="Share" icon={Share2} tone="primary">
          {() => <Sharing artifact={artifact} />}
        </DialogButton>
      )}
    </>
  );
}

function StarButton({ artifact }: { artifact: string }) {
  const starred = !!useRead("artifact.starred", { artifact }).data?.length;
  return (
    <Action
      label="Star"
      icon={Star}
      {...ICON_ONLY}
      aria-pressed={starred}
      run={() => write(starred ? "artifact.unstar" : "artifact.star", { artifact })}
    />
  );
}

function OwnerActions({ artifact: found }: { artifact: Artifact }) {
  const { id: artifact, title, description, alias, folder, state } = found;
  const [, navigate] = useLocation();
  const folders = useFolders().filter(({ id, kind }) => kind === "regular" && id !== folder?.id);
  const archived = state === "archived";
  /** Only what was changed is sent, so nothing that its agent has changed meanwhile is overwritten. */
  async function save(values: Values, before: Values) {
    const changed = Object.keys(before).filter((field) => values[field] !== before[field]);
    const patch = Object.fromEntries(changed.map((field) => [field, values[field] ?? null]));
    if (changed.length === 0) return;
    await call("artifact.patch", { artifact, ...patch });
    // The page may have been opened by the alias that is now gone.
    if ("alias" in patch) navigate(`/s/${artifact}${location.search}`, { replace: true });
    await refresh();
  }
  async function erase() {
    await call("artifact.delete", { artifact });
    navigate("/operator/artifacts");
  }
  const before = {
    title,
    description: description ?? undefined,
    alias: alias ?? undefined,
    folderId: folder?.id,
  };
  return (
    <>
      <Ask
        label="Edit details"
        icon={Pencil}
        {...ICON_ONLY}
        submit="Save"
        run={(values) => save(values, before)}
      >
        <Field label="Title" name="title" defaultValue={title} required />
        <TextArea label="Description" name="description" rows={2} defaultValue={before.description} />
        <Field
          label="Alias"
          name="alias"
          defaultValue={before.alias}
          hint="A name to use in place of its id."
        />
        <Select label="Folder" name="folderId" defaultValue={before.folderId}>
          <option value="">None</option>
          {[...(folder ? [folder] : []), ...folders].map(({ id, slug }) => (
            <option key={id} value={id}>
              {slug}
            </option>
          ))}
        </Select>
      </Ask>
      <Action
        label={archived ? "Unarchive" : "Archive"}
        icon={archived ? ArchiveRestore : Archive}
        {...ICON_ONLY}
        run={() => write(archived ? "artifact.unarchive" : "artifact.archive", { artifact })}
      />
      <Ask
        label="Delete"
        title={`Delete ${title}?`}
        icon={Trash2}
        {...ICON_ONLY}
        submit="Delete for good"
        grave
        run={erase}
      >
        <p>Its content, its versions and its comments are erased. This cannot be undone.</p>
      </Ask>
    </>
  );
}
