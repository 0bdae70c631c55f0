import { Plus, Ticket, Users } from "lucide-react";
import { useLocation } from "wouter";
import { usePages, write } from "../api/queries.ts";
import { Ask } from "../ui/dialog.tsx";
import { Field } from "../ui/form.tsx";
import { count } from "../ui/format.ts";
import { Item, List } from "../ui/list.tsx";
import { Empty, Loaded, More } from "../ui/loaded.tsx";
import { Badge, Page } from "../ui/page.tsx";

const PAGE = 200;

export const useTeams = () =>
  usePages("team.list", { limit: PAGE }, (page) => page.length === PAGE && { after: page.at(-1)?.slug });

export default function Teams() {
  const teams = useTeams();
  const [, navigate] = useLocation();
  const open = ({ slug }: { slug: string }) => navigate(`/operator/teams/${slug}`);
  const none = (
    <Empty icon={Users} title="This account is in no team">
      A team shares artifacts, threads and mounts among its members.
    </Empty>
  );
  return (
    <Page
      title="Teams"
      actions={
        <>
          <Ask
            label="Join a team"
            icon={Ticket}
            submit="Join"
            run={({ token = "" }) => write("team.accept-invite", { token }).then(open)}
          >
            <Field label="Invitation" name="token" required />
          </Ask>
          <Ask
            label="New team"
            icon={Plus}
            tone="primary"
            submit="Make it"
            run={({ slug = "", ...rest }) => write("team.create", { slug, ...rest }).then(open)}
          >
            <Field label="Slug" name="slug" hint="Lower case letters, digits and hyphens." required />
            <Field label="Name" name="name" />
            <Field label="Description" name="description" />
          </Ask>
        </>
      }
    >
      <Loaded from={teams}>
        {(pages) => (
          <List empty={none}>
            {pages.flat().map(({ slug, name, description, role, member_count }) => (
              <Item
                key={slug}
                icon={Users}
                href={`/operator/teams/${slug}`}
                title={name}
                badges={role === "owner" && <Badge tone="accent">owner</Badge>}
                aside={count(member_count, "member")}
              >
                {description}
              </Item>
            ))}
          </List>
        )}
      </Loaded>
      <More of={teams} />
    </Page>
  );
}
