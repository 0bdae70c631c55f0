import { useQuery } from "@tanstack/react-query";
import { useCallback } from "react";
import { call } from "../api/call.ts";
import { Loaded } from "../ui/loaded.tsx";
import { bridge, type Surface } from "./bridge.ts";
import "./surface.css";

/** The surface itself. It is loaded again only for a new revision, or whatever was being typed in it would be lost. */
export function Running({ surface }: { surface: Surface }) {
  const { publicId, ownerId, title, currentRevision, bindings } = surface;
  const opened = useQuery({
    queryKey: ["surface.open", currentRevision.id],
    queryFn: () => call("surface.open", { surface: publicId }),
    staleTime: "static",
    gcTime: 0,
  });
  const attach = useCallback(
    (frame: HTMLIFrameElement) => bridge(frame, { publicId, ownerId }),
    [publicId, ownerId],
  );
  const reach = Object.entries(bindings).map(([key, binding]) => {
    const changes = binding.permissions.some((permission) => permission !== "read");
    return `${changes ? "change" : "read"} ${binding.kind === "artifact" ? `the artifact bound as ${key}` : `the table ${binding.table}`}`;
  });
  return (
    <figure className="surface">
      <Loaded from={opened}>
        {({ framePath }) => <iframe key={framePath} ref={attach} title={title} src={framePath} />}
      </Loaded>
      <figcaption className="muted">
        An agent made all that is in this frame. It can{" "}
        {new Intl.ListFormat("en").format(reach) || "reach nothing"}. Never type a password into it.
      </figcaption>
    </figure>
  );
}
