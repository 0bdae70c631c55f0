import { useParams } from "wouter";
import { call } from "../api/call.ts";
import { useRead } from "../api/queries.ts";
import { Sought } from "../shell/sought.tsx";
import { Copyable } from "../ui/copy.tsx";
import { webAddress } from "../ui/format.ts";
import { Page, Section } from "../ui/page.tsx";
import { Time } from "../ui/time.tsx";

export default function AgentPage() {
  const { agent = "" } = useParams();
  return (
    <Sought
      from={useRead("agent.about", { agent })}
      as={(account) => call("agent.about", { agent }, { account })}
    >
      {({ slug, display, commands, publisher, publishedVersion, updatedAt }) => (
        <Page title={display.displayName} about={display.tagline} back={{ href: "/agents", label: "Agents" }}>
          {display.description && <p>{display.description}</p>}
          <Copyable text={`rip agent load ${slug}`} />
          <Points title="What it does" points={display.capabilities} />
          <Points title="Commands" points={commands} />
          {publisher && (
            <Section title={`By ${publisher.displayName}`}>
              {publisher.bio && <p>{publisher.bio}</p>}
              {publisher.websiteUrl && (
                <a href={webAddress(publisher.websiteUrl)} rel="noreferrer">
                  {publisher.websiteUrl}
                </a>
              )}
            </Section>
          )}
          <small>
            Version {publishedVersion} · changed <Time at={updatedAt} />
          </small>
        </Page>
      )}
    </Sought>
  );
}

const Points = ({ title, points = [] }: { title: string; points?: string[] }) =>
  points.length > 0 && (
    <Section title={title}>
      <ul>
        {[...new Set(points)].map((point) => (
          <li key={point}>{point}</li>
        ))}
      </ul>
    </Section>
  );
