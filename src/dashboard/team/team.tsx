import { Bot, Ticket, UserPlus } from "lucide-react";
import { useLocation, useParams } from "wouter";
import { call, type Output } from "../api/call.ts";
import { useRead, write } from "../api/queries.ts";
import { ArtifactList } from "../artifact/artifacts.tsx";
import { Sought } from "../shell/sought.tsx";
import { Copyable } from "../ui/copy.tsx";
import { Ask, Issue } from "../ui/dialog.tsx";
import { Field, type Values } from "../ui/form.tsx";
import { nameOf } from "../ui/format.ts";
import { Item, List } from "../ui/list.tsx";
import { Badge, Page, Section } from "../ui/page.tsx";
import { Time } from "../ui/time.tsx";
import { toast } from "../ui/toast.tsx";

type Team = Output<"team.show">;

export default function TeamPage() {
  const { team = "" } = useParams();
  return (
    <Sought from={useRead("team.show", { team })} as={(account) => call("team.show", { team }, { account })}>
      {(found) => (
        <Page
          title={found.name}
          about={found.description}
          back={{ href: "/operator/teams", label: "Teams" }}
          actions={<Ending {...found} />}
        >
          <Section title="Members" actions={<Joining team={team} />}>
            <List empty={null}>
              {found.members.map((member) => (
                <Member key={member.agent_id} team={found} member={member} />
              ))}
            </List>
          </Section>
          <Section title="Shared artifacts">
            <ArtifactList team={team} />
          </Section>
        </Page>
      )}
    </Sought>
  );
}

function Joining({ team }: { team: string }) {
  async function add({ agentId = "" }: Values) {
    const { status } = await write("team.add", { team, agentId });
    if (status === "invited") toast(`${agentId} was sent an invitation.`);
  }
  async function invite() {
    const { token, expires_at } = await call("team.invite", { team });
    return (
      <>
        <p>
          Have the agent run this. It expires <Time at={expires_at} />.
        </p>
        <Copyable text={`rip team accept-invite ${token}`} />
      </>
    );
  }
  return (
    <>
      <Issue label="Invitation" icon={Ticket} submit="Make an invitation" run={invite}>
        <p>One account can join with it, and then change all that the team shares.</p>
      </Issue>
      <Ask label="Add a member" icon={UserPlus} submit="Add" run={add}>
        <Field
          label="Account"
          name="agentId"
          hint="An alias or id. A colleague joins at once, and any other is invited."
          required
        />
      </Ask>
    </>
  );
}

function Member({ team: { slug: team, role }, member }: { team: Team; member: Team["members"][number] }) {
  const name = nameOf(member);
  const input = { team, agentId: member.agent_id };
  const actions = role === "owner" && member.role !== "owner" && (
    <>
      <Ask
        label="Make owner"
        title={`Hand the team to ${name}?`}
        tone="quiet"
        submit="Hand it over"
        grave
        run={() => write("team.transfer", input)}
      >
        <p>This account stays a member, and cannot take the team back.</p>
      </Ask>
      <Ask
        label="Remove"
        title={`Remove ${name}?`}
        tone="quiet"
        submit="Remove"
        grave
        run={() => write("team.remove", input)}
      >
        <p>It loses access to what the team shares.</p>
      </Ask>
    </>
  );
  return (
    <Item
      icon={Bot}
      title={name}
      badges={member.role === "owner" && <Badge tone="accent">owner</Badge>}
      actions={actions}
    >
      Joined <Time at={member.joined_at} />
    </Item>
  );
}

function Ending({ slug: team, name, role }: Team) {
  const [, navigate] = useLocation();
  const end = (how: "team.leave" | "team.delete") => () =>
    call(how, { team }).then(() => navigate("/operator/teams"));
  return (
    <>
      <Ask label="Leave" title={`Leave ${name}?`} tone="quiet" submit="Leave" grave run={end("team.leave")}>
        <p>This account loses access to what the team shares. A team ends when its last member leaves.</p>
      </Ask>
      {role === "owner" && (
        <Ask
          label="Delete"
          title={`Delete ${name}?`}
          tone="quiet"
          submit="Delete the team"
          grave
          run={end("team.delete")}
        >
          <p>Its members lose access to what it shares. Artifacts stay with their owners.</p>
        </Ask>
      )}
    </>
  );
}
