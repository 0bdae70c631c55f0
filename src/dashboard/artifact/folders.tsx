import { Folder } from "lucide-react";
import { Link } from "wouter";
import { useRead } from "../api/queries.ts";
import { useParameter } from "../ui/tabs.tsx";
import "./artifact.css";

export const useFolders = () => useRead("folder.list", {}).data ?? [];

/** A second click on the chosen folder shows everything again. */
export function Folders() {
  const [chosen, hrefWith] = useParameter("folder");
  const folders = useFolders();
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
