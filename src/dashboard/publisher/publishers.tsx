import { BadgeCheck } from "lucide-react";
import type { Output } from "../api/call.ts";
import { EVERY_ACCOUNT, usePages, write } from "../api/queries.ts";
import { settled } from "../needs/settled.ts";
import { Ask } from "../ui/dialog.tsx";
import { Field, type Values } from "../ui/form.tsx";
import { shortId, webAddress } from "../ui/format.ts";
import { Empty, Loaded, More } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { Facts, Panel } from "../ui/panel.tsx";
import { Tabs, useParameter } from "../ui/tabs.tsx";
import { Time } from "../ui/time.tsx";

type Publisher = Output<"admin.publisher.list">[number];

const PAGE = 50;

export default function Publishers() {
  const [tab] = useParameter("tab");
  const status = tab === "approved" || tab === "rejected" ? tab : "pending";
  const listed = usePages(
    "admin.publisher.list",
    { status, limit: PAGE },
    (page) => page.length === PAGE && { after: page.at(-1)?.id },
    EVERY_ACCOUNT,
  );
  return (
    <Page title="Publishers" about="Who may list agents on this server, for anyone to mount.">
      <Tabs tabs={{ "": "To review", approved: "Approved", rejected: "Rejected" }} />
      <Loaded from={listed}>
        {(pages) =>
          pages[0]?.length ? (
            pages.flat().map((each) => <Application key={each.id} publisher={each} />)
          ) : (
            <Empty icon={BadgeCheck} title={`No publisher is ${status}`} />
          )
        }
      </Loaded>
      <More of={listed} />
    </Page>
  );
}

function Application({ publisher }: { publisher: Publisher }) {
  const { displayName, contactEmail, websiteUrl, bio, agentId, teamId, rejectionReason, createdAt } =
    publisher;
  return (
    <Panel
      icon={BadgeCheck}
      title={displayName}
      about={
        <Facts>
          {teamId ? `team ${shortId(teamId)}` : `account ${shortId(agentId ?? "")}`}
          {contactEmail}
          {websiteUrl && (
            <a href={webAddress(websiteUrl)} rel="noreferrer" target="_blank">
              {websiteUrl}
            </a>
          )}
          <Time at={createdAt} />
        </Facts>
      }
      actions={<Review publisher={publisher} />}
    >
      {bio && <p className="written">{bio}</p>}
      {rejectionReason && <p className="written muted">Turned down: {rejectionReason}</p>}
    </Panel>
  );
}

function Review({ publisher: { id: publisher, displayName, status } }: { publisher: Publisher }) {
  const approved = status === "approved";
  async function approve() {
    await write("admin.publisher.approve", { publisher });
    settled(`${displayName} may list agents.`);
  }
  async function turnDown({ reason }: Values) {
    await write(approved ? "admin.publisher.revoke" : "admin.publisher.reject", { publisher, reason });
    settled(`${displayName} may not list agents.`);
  }
  const verb = approved ? "Revoke" : "Reject";
  return (
    <>
      {status !== "rejected" && (
        <Ask label={verb} title={`${verb} ${displayName}?`} submit={`${verb} it`} grave run={turnDown}>
          {approved && <p>All of its agents are unlisted.</p>}
          <Field label="Reason" name="reason" maxLength={2000} hint="The applicant sees it." />
        </Ask>
      )}
      {!approved && (
        <Ask
          label="Approve"
          tone="primary"
          title={`Approve ${displayName}?`}
          submit="Approve it"
          run={approve}
        >
          <p>It can then list agents, which any account may load and fork.</p>
        </Ask>
      )}
    </>
  );
}
