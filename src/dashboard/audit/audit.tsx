import { ScrollText } from "lucide-react";
import { Link, useSearchParams } from "wouter";
import type { Input, Output } from "../api/call.ts";
import { EVERY_ACCOUNT, useRead } from "../api/queries.ts";
import { count } from "../ui/format.ts";
import { Item, List } from "../ui/list.tsx";
import { Empty, Loaded } from "../ui/loaded.tsx";
import { Badge, Page } from "../ui/page.tsx";
import { Facts, Notice } from "../ui/panel.tsx";
import { Status } from "../ui/status.tsx";
import { SubjectLink } from "../ui/subject.tsx";
import { Tabs, useParameter } from "../ui/tabs.tsx";
import { Time } from "../ui/time.tsx";
import { WhyRefused } from "./refusal.tsx";
import { whoDid } from "./who.ts";

const NARROWING = ["run", "account", "subject", "since"];

const SUBJECTS_SHOWN = 2;

/** Its address takes what `rip audit` does, so any page of it can be linked to. */
export default function Audit() {
  const [parameters] = useSearchParams();
  const [cursor, hrefAt] = useParameter("cursor");
  const given = (names: string[]) => [...parameters].filter(([name]) => names.includes(name));
  const input: Input<"audit"> = Object.fromEntries(given([...NARROWING, "result", "limit", "cursor"]));
  const narrowed = given(NARROWING).map((pair) => pair.join(" "));
  const audit = useRead("audit", input, EVERY_ACCOUNT);
  const older = audit.data?.next_cursor;
  return (
    <Page title="Audit" about="Every command that was attempted, newest first.">
      <Tabs
        parameter="result"
        resets="cursor"
        tabs={{ "": "All", applied: "Applied", refused: "Refused", rolled_back: "Rolled back" }}
      />
      {narrowed.length > 0 && (
        <Notice>
          <p className="written">Only {narrowed.join(", ")}</p>
          <Link href="/audit">Show all</Link>
        </Notice>
      )}
      <Loaded from={audit}>
        {({ attempts }) => (
          <List empty={<Empty icon={ScrollText} title="No such attempt" />}>
            {attempts.map((attempt) => (
              <AttemptItem key={attempt.position} attempt={attempt} />
            ))}
          </List>
        )}
      </Loaded>
      <div className="more">
        {cursor && (
          <Link href={hrefAt(undefined)} className="button">
            Newest
          </Link>
        )}
        {older && (
          <Link href={hrefAt(older)} className="button" onClickCapture={() => scrollTo(0, 0)}>
            Older
          </Link>
        )}
      </div>
    </Page>
  );
}

function AttemptItem({ attempt }: { attempt: Output<"audit">["attempts"][number] }) {
  const { position, command, result, error, reason, subjects, run_id } = attempt;
  return (
    <Item
      title={command}
      href={`/operator/runs/${run_id}`}
      badges={
        <>
          {error ? <Badge tone="bad">{error}</Badge> : result !== "applied" && <Status of={result} />}
          {attempt.count > 1 && <Badge>{count(attempt.count, "time")}</Badge>}
        </>
      }
      actions={error && <WhyRefused position={position} />}
    >
      <Facts>
        {`#${position}`}
        <Time at={attempt.occurred_at} />
        {whoDid(attempt)}
        {reason && `“${reason}”`}
        {subjects.slice(0, SUBJECTS_SHOWN).map((subject) => (
          <SubjectLink key={subject} subject={subject} />
        ))}
      </Facts>
    </Item>
  );
}
