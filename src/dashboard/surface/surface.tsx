import { Trash2 } from "lucide-react";
import { useLocation, useParams } from "wouter";
import { call } from "../api/call.ts";
import { useRead, write } from "../api/queries.ts";
import { Sought } from "../shell/sought.tsx";
import { Action } from "../ui/button.tsx";
import { Ask } from "../ui/dialog.tsx";
import { Page } from "../ui/page.tsx";
import { Tabs, useParameter } from "../ui/tabs.tsx";
import { Badges } from "./badges.tsx";
import type { Surface } from "./bridge.ts";
import { Checks } from "./checks.tsx";
import { Revisions } from "./revisions.tsx";
import { Running } from "./running.tsx";

const LIST = "/operator/surfaces";

export default function SurfacePage() {
  const { surface } = useParams<{ surface: string }>();
  return (
    <Sought
      from={useRead("surface.get", { surface })}
      as={(account) => call("surface.get", { surface }, { account })}
    >
      {(found) => <Shown surface={found} />}
    </Sought>
  );
}

function Shown({ surface }: { surface: Surface }) {
  const [tab] = useParameter("tab");
  const [, navigate] = useLocation();
  const { title, description, status, mountId, isDefault } = surface;
  const named = { surface: surface.publicId };
  return (
    <Page
      title={title}
      wide
      back={{ href: LIST, label: "Surfaces" }}
      about={
        <>
          <Badges surface={surface} /> {description}
        </>
      }
      actions={
        <>
          {status === "draft" && (
            <Action label="Promote" tone="primary" run={() => write("surface.promote", named)} />
          )}
          {mountId && !isDefault && (
            <Action label="Make default" run={() => write("surface.set-default", named)} />
          )}
          <Ask
            label="Delete"
            icon={Trash2}
            compact
            grave
            submit="Delete for good"
            run={() => call("surface.delete", named).then(() => navigate(LIST))}
          >
            <p>This erases the page and all its revisions. Its data stays.</p>
          </Ask>
        </>
      }
    >
      <Tabs tabs={{ "": "Page", validation: "Validation", revisions: "Revisions" }} />
      {tab === "validation" ? (
        <Checks surface={surface} />
      ) : tab === "revisions" ? (
        <Revisions surface={surface} />
      ) : (
        <Running surface={surface} />
      )}
    </Page>
  );
}
