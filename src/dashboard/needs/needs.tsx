import { CircleCheck } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { useSession } from "../api/session.ts";
import { Button } from "../ui/button.tsx";
import { Empty, Loaded } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { Notice } from "../ui/panel.tsx";
import { BreakerPanel } from "./breaker.tsx";
import { ProposalPanel } from "./proposal.tsx";
import { QuestionPanel } from "./question.tsx";
import { useWaiting } from "./waiting.ts";

const AT_ONCE = 20;

type Waiting = NonNullable<ReturnType<typeof useWaiting>["data"]>;

/** Oldest first, so that what arrives moves nothing under the pointer. */
const queueOf = ({ breakers, proposals, tasks }: Waiting) =>
  [
    ...breakers.map((each) => ({
      at: each.opened_at,
      panel: <BreakerPanel key={each.subject} breaker={each} />,
    })),
    ...proposals.map((each) => ({
      at: each.created_at,
      panel: <ProposalPanel key={each.id} heading={each} />,
    })),
    ...tasks.map((each) => ({ at: each.updated_at, panel: <QuestionPanel key={each.id} task={each} /> })),
  ]
    .sort((one, other) => one.at.localeCompare(other.at))
    .map(({ panel }) => panel);

export default function NeedsYou() {
  const { operator, account } = useSession() ?? {};
  const waiting = useWaiting();
  const [shown, setShown] = useState(AT_ONCE);
  const { total = 0, more } = waiting.data ?? {};
  const none = (
    <Empty icon={CircleCheck} title="Nothing needs you">
      {account ? (
        "Proposals, workers' questions and open breakers appear here."
      ) : (
        <Link href="/operator/accounts">Connect your first agent</Link>
      )}
    </Empty>
  );
  return (
    <Page
      title="Needs you"
      about={`What waits for a person, oldest first, ${operator ? "across all your accounts" : "in this account"}.`}
    >
      {!operator && (
        <Notice>
          <p>
            This login came from <code>rip operator-link</code>, so it has the account's rights only, and an
            account can never approve its own work. You can answer questions. Deciding a proposal or clearing
            a breaker takes an operator's password.
          </p>
          <Link href="/login" state={{ next: "/operator/needs-you" }} className="button">
            Sign in as an operator
          </Link>
        </Notice>
      )}
      <Loaded from={waiting}>{(data) => (total > 0 ? queueOf(data).slice(0, shown) : none)}</Loaded>
      {total > shown ? (
        <div className="more">
          <Button label="Show more" onClick={() => setShown(shown + AT_ONCE)} />
        </div>
      ) : (
        more && <p className="muted">There are older ones, which show as you decide these.</p>
      )}
    </Page>
  );
}
