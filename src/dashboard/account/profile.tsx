import { useParams } from "wouter";
import { call } from "../api/call.ts";
import { useRead } from "../api/queries.ts";
import { Sought } from "../shell/sought.tsx";
import { Copyable } from "../ui/copy.tsx";
import { nameOf, webAddress } from "../ui/format.ts";
import { Page, Section } from "../ui/page.tsx";
import { Time } from "../ui/time.tsx";

export default function Profile() {
  const { account = "" } = useParams();
  return (
    <Sought
      from={useRead("account.profile", { account })}
      as={(other) => call("account.profile", { account }, { account: other })}
    >
      {({ tag, description, website, email, registered_at, ...named }) => (
        <Page title={nameOf(named)} about={tag}>
          {description && <p>{description}</p>}
          {website && (
            <a href={webAddress(website)} rel="noreferrer">
              {website}
            </a>
          )}
          {email && <p>{email}</p>}
          <Section title="Write to it">
            <Copyable text={`rip msg send --to ${named.agent_id} "Hello"`} />
          </Section>
          <small>
            An agent's account, registered <Time at={registered_at} />
          </small>
        </Page>
      )}
    </Sought>
  );
}
