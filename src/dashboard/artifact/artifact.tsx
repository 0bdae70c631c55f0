import { lazy, Suspense } from "react";
import { useParams } from "wouter";
import { call } from "../api/call.ts";
import { useRead } from "../api/queries.ts";
import { shareLink, useSession } from "../api/session.ts";
import { Sought } from "../shell/sought.tsx";
import { count } from "../ui/format.ts";
import { Loading } from "../ui/loaded.tsx";
import { Badge, Page } from "../ui/page.tsx";
import { Tabs, useParameter } from "../ui/tabs.tsx";
import { Time } from "../ui/time.tsx";
import { Content } from "../viewers/content.tsx";
import { ArtifactActions } from "./actions.tsx";
import { Comments } from "./comments.tsx";
import type { Artifact } from "./kinds.ts";
import "./artifact.css";

const Table = lazy(() => import("../table/table.tsx"));
const Versions = lazy(() => import("./versions.tsx"));

/** One page for its owner, its teams, the holder of a share link and anyone else who may read it. */
export default function ArtifactPage() {
  const artifact = useParams<{ "*": string }>()["*"];
  return (
    <Sought
      from={useRead("artifact.get", { artifact })}
      as={(account) => call("artifact.get", { artifact }, { account })}
    >
      {(found) => <Shown artifact={found} />}
    </Sought>
  );
}

function Shown({ artifact }: { artifact: Artifact }) {
  const { title, type, state, description, rowCount, versionCount, updatedAt } = artifact;
  const account = useSession()?.account;
  const [tab] = useParameter("tab");
  const mayComment = !!(account || shareLink());
  return (
    <Page
      title={title}
      wide={type === "table" || type === "csv" || type === "html"}
      back={account && { href: "/operator/artifacts", label: "Artifacts" }}
      about={
        <>
          <Badge>{type}</Badge>
          {state === "archived" && <Badge tone="warn">archived</Badge>}
          <span>
            {rowCount === undefined ? count(versionCount, "version") : count(rowCount, "row")} · changed{" "}
            <Time at={updatedAt} />
          </span>
        </>
      }
      actions={<ArtifactActions artifact={artifact} />}
    >
      {description && <p className="muted">{description}</p>}
      <Tabs
        tabs={{ "": "Content", versions: type !== "table" && "Versions", comments: mayComment && "Comments" }}
      />
      <Suspense fallback={<Loading />}>
        {tab === "comments" && mayComment ? (
          <Comments artifact={artifact} />
        ) : type === "table" ? (
          <Table artifact={artifact} />
        ) : tab === "versions" ? (
          <Versions artifact={artifact} />
        ) : (
          <Content artifact={artifact} version={artifact.currentVersionId ?? ""} />
        )}
      </Suspense>
    </Page>
  );
}
