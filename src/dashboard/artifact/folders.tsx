import { Folder, FolderPen, FolderPlus, FolderX } from "lucide-react";
import { Link, useLocation } from "wouter";
import { call } from "../api/call.ts";
import { refresh, useRead, write } from "../api/queries.ts";
import { Ask } from "../ui/dialog.tsx";
import { Field } from "../ui/form.tsx";
import { useParameter } from "../ui/tabs.tsx";
import "./artifact.css";

export const useFolders = () => useRead("folder.list", {}).data ?? [];

/** A second click on the chosen folder shows everything again. */
export function Folders() {
  const [chosen, hrefWith] = useParameter("folder");
  // Those that the server keeps for agents and mounts come after the account's own.
  const folders = useFolders().toSorted(
    (a, b) => Number(b.kind === "regular") - Number(a.kind === "regular"),
  );
  return (
    folders.length > 0 && (
      <nav className="folders" aria-label="Folders">
        {folders.map(({ id, slug, artifactCount }) => (
          <Link
            key={id}
            className="button"
            href={hrefWith(id === chosen ? undefined : id)}
            aria-current={id === chosen}
          >
            <Folder /> {slug} <small>{artifactCount}</small>
          </Link>
        ))}
      </nav>
    )
  );
}

const NameField = ({ slug }: { slug?: string }) => (
  <Field
    label="Name"
    name="slug"
    defaultValue={slug}
    hint="Lower case letters, digits and hyphens."
    required
  />
);

/** Makes a folder, and renames or deletes the chosen one. */
export function FolderActions() {
  const [chosen, hrefWith] = useParameter("folder");
  const [, navigate] = useLocation();
  const folder = useFolders().find(({ id, kind }) => id === chosen && kind === "regular");
  async function create({ slug = "" }) {
    navigate(hrefWith((await write("folder.create", { slug })).id));
  }
  async function remove(id: string) {
    await call("folder.delete", { folder: id });
    navigate(hrefWith(undefined), { replace: true });
    await refresh();
  }
  return (
    <>
      {folder && (
        <>
          <Ask
            label="Rename the folder"
            icon={FolderPen}
            tone="quiet"
            compact
            submit="Rename"
            run={({ slug = "" }) => write("folder.rename", { folder: folder.id, slug })}
          >
            <NameField slug={folder.slug} />
          </Ask>
          <Ask
            label="Delete the folder"
            title={`Delete ${folder.slug}?`}
            icon={FolderX}
            tone="quiet"
            compact
            submit="Delete"
            grave
            run={() => remove(folder.id)}
          >
            <p>The artifacts in it are archived, and none is erased.</p>
          </Ask>
        </>
      )}
      <Ask label="New folder" icon={FolderPlus} submit="Make it" run={create}>
        <NameField />
      </Ask>
    </>
  );
}
