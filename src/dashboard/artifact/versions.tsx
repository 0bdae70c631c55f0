import { Download } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { usePages, useRead } from "../api/queries.ts";
import { Action, Button } from "../ui/button.tsx";
import { nameOf, size } from "../ui/format.ts";
import { Empty, Loaded, More } from "../ui/loaded.tsx";
import { Section } from "../ui/page.tsx";
import { useParameter } from "../ui/tabs.tsx";
import { Time } from "../ui/time.tsx";
import { Content } from "../viewers/content.tsx";
import { Diff } from "../viewers/diff.tsx";
import { download } from "./download.ts";
import type { Artifact, Version } from "./kinds.ts";

const PAGE = 50;

function writerOf({ actor, createdBy, createdByAlias }: Version): string {
  if (!createdBy) return "someone with the link";
  const account = nameOf({ agent_id: createdBy, alias: createdByAlias });
  return actor === "operator" ? `a person, for ${account}` : account;
}

export default function Versions({ artifact }: { artifact: Artifact }) {
  const [asked, hrefWith] = useParameter("version");
  const listed = usePages(
    "artifact.versions",
    { artifact: artifact.id, limit: PAGE },
    (page) => page.length === PAGE && { before: page.at(-1)?.version },
  );
  return (
    <Loaded from={listed}>
      {(pages) => {
        const chosen = pages.flat().find(({ id }) => id === asked) ?? pages[0]?.[0];
        return (
          <div className="versions">
            <nav aria-label="Versions">
              {pages.flat().map((version) => (
                <Link key={version.id} href={hrefWith(version.id)} aria-current={version === chosen} replace>
                  <strong>Version {version.version}</strong>
                  {version.description && <span>{version.description}</span>}
                  <small>
                    {writerOf(version)} · <Time at={version.createdAt} />
                  </small>
                </Link>
              ))}
              <More of={listed} />
            </nav>
            {chosen && <Changes artifact={artifact} version={chosen} />}
          </div>
        );
      }}
    </Loaded>
  );
}

/** What a version changed, or all of it where there is nothing to compare. */
function Changes({ artifact, version }: { artifact: Artifact; version: Version }) {
  const [whole, setWhole] = useState(false);
  const diff = useRead(
    "artifact.diff",
    !version.redactedAt && { artifact: artifact.id, version: version.id },
  );
  if (version.redactedAt) return <Empty title="This version was redacted">{version.redactionReason}</Empty>;
  return (
    <Loaded from={diff}>
      {({ payload, baseVersion }) => (
        <Section
          title={
            payload && !whole
              ? `Changes since version ${baseVersion}`
              : `Version ${version.version}, ${size(version.sizeBytes)}`
          }
          actions={
            <>
              {payload && (
                <Button label={whole ? "Show changes" : "Show it whole"} onClick={() => setWhole(!whole)} />
              )}
              <Action
                label="Download this version"
                icon={Download}
                compact
                run={() => download(artifact, version.id)}
              />
            </>
          }
        >
          {payload && !whole ? (
            <Diff payload={payload} />
          ) : (
            <Content artifact={artifact} version={version.id} />
          )}
        </Section>
      )}
    </Loaded>
  );
}
