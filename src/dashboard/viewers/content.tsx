import { useQuery } from "@tanstack/react-query";
import { File } from "lucide-react";
import { type ComponentType, lazy } from "react";
import { request } from "../api/call.ts";
import { keyOf, useRead } from "../api/queries.ts";
import type { Artifact, Version } from "../artifact/kinds.ts";
import { Contained } from "../shell/contained.tsx";
import { size } from "../ui/format.ts";
import { Empty, Loaded } from "../ui/loaded.tsx";
import type { Viewed } from "./viewed.ts";
import "./viewers.css";

const MIB = 1024 * 1024;

const PLAIN_BYTES = 5 * MIB;

const Plain = ({ text }: { text: string }) => <pre className="plain">{text}</pre>;

interface Viewer {
  /** What it shows: media types, or the type of an artifact where that says more. */
  shows: RegExp;
  /** Past this a browser would stall, so the content is only offered for download. */
  mostBytes: number;
  binary?: true;
  View: ComponentType<Viewed>;
}

/** The first that fits is used, and only its script is loaded. */
const VIEWERS: Viewer[] = [
  { shows: /^chart$/, mostBytes: 5 * MIB, View: lazy(() => import("./chart.tsx")) },
  { shows: /^text\/markdown/, mostBytes: MIB / 2, View: lazy(() => import("./markdown.tsx")) },
  { shows: /^(text\/html|image\/svg)/, mostBytes: 50 * MIB, View: lazy(() => import("./sandbox.tsx")) },
  { shows: /^application\/(.*\+)?json/, mostBytes: 20 * MIB, View: lazy(() => import("./json.tsx")) },
  { shows: /^text\/(csv|tab-separated)/, mostBytes: 50 * MIB, View: lazy(() => import("./csv.tsx")) },
  { shows: /^application\/pdf/, mostBytes: 100 * MIB, binary: true, View: lazy(() => import("./pdf.tsx")) },
  {
    shows: /^image\/(png|jpeg|gif|webp|avif|bmp)$/,
    mostBytes: 50 * MIB,
    binary: true,
    View: lazy(() => import("./image.tsx")),
  },
  { shows: /^code$|script|xml$/, mostBytes: MIB / 4, View: lazy(() => import("./code.tsx")) },
  { shows: /^text\//, mostBytes: PLAIN_BYTES, View: Plain },
];

/** One version of an artifact, in the viewer for its kind. */
export function Content({ artifact, version }: { artifact: Artifact; version: string }) {
  return (
    <Loaded from={useRead("artifact.version", { artifact: artifact.id, version }, { keep: true })}>
      {(found) => {
        const { mimeType, sizeBytes, redactedAt, redactionReason } = found;
        if (redactedAt) return <Empty title="This version was redacted">{redactionReason}</Empty>;
        const fitting = VIEWERS.filter(({ shows }) => shows.test(artifact.type) || shows.test(mimeType));
        const viewer = fitting.find(({ mostBytes }) => sizeBytes <= mostBytes);
        if (viewer) return <Fetched {...{ artifact, viewer }} version={found} />;
        return (
          <Empty
            icon={File}
            title={fitting.length > 0 ? "This is too large to show here" : "This file has no preview"}
          >
            {mimeType}, {size(sizeBytes)}. Download it to open it.
          </Empty>
        );
      }}
    </Loaded>
  );
}

function Fetched({
  artifact,
  version,
  viewer: { View, binary },
}: {
  artifact: Artifact;
  version: Version;
  viewer: Viewer;
}) {
  const input = { artifact: artifact.id, version: version.id };
  const content = useQuery({
    queryKey: keyOf("artifact.cat", input),
    // A version's bytes never change.
    staleTime: "static",
    gcTime: 60_000,
    async queryFn() {
      const blob = await (await request("artifact.cat", input)).blob();
      return { blob, text: binary ? "" : await blob.text() };
    },
  });
  return (
    <Loaded from={content}>
      {(viewed) => (
        <Contained key={version.id} fallback={<Unshown text={viewed.text} />}>
          <View {...viewed} title={artifact.title} />
        </Contained>
      )}
    </Loaded>
  );
}

/** Content can be too much for its viewer, and its page must still let it be read, downloaded and deleted. */
const Unshown = ({ text }: { text: string }) => (
  <>
    <p role="alert">Its viewer could not show this. Reload the page, or download it.</p>
    {text && text.length <= PLAIN_BYTES && <Plain text={text} />}
  </>
);
