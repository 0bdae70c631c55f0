import type { Visibility } from "../../../domain/artifact/kinds.ts";
import { write } from "../api/queries.ts";
import { useTeams } from "../team/teams.tsx";
import { Copyable } from "../ui/copy.tsx";
import { Check, Field, Form, Select, type Values } from "../ui/form.tsx";
import { toast, toastFailure } from "../ui/toast.tsx";
import type { Artifact } from "./kinds.ts";

const AUDIENCES: Record<Visibility, string> = {
  private: "Private: its owner and its teams",
  link: "Link: anyone who has its address",
  public: "Public: anyone, by its alias too",
};

async function revoke({ link = "" }: Values) {
  await write("share.revoke", { token: link.replace(/^.*[?&]cap=|&.*$/g, "") });
  toast("That link no longer works.");
}

export function Sharing({ artifact: { id: artifact, url, visibility, teams } }: { artifact: Artifact }) {
  const mine = useTeams().data?.flat() ?? [];
  const share = (team: string, shared: boolean) =>
    shared
      ? write("artifact.team.add", { artifact, teams: [team] })
      : write("artifact.team.remove", { artifact, team });
  return (
    <div className="stack">
      <Select
        label="Who can read it"
        value={visibility}
        onChange={({ target }) =>
          write("artifact.patch", { artifact, visibility: target.value as Visibility }).catch(toastFailure)
        }
      >
        {Object.entries(AUDIENCES).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </Select>
      <Copyable text={url} />
      {mine.length > 0 && <h3>Teams that can change it</h3>}
      {mine.map(({ slug, name }) => (
        <Check
          key={slug}
          label={name}
          checked={teams.includes(slug)}
          onChange={({ target }) => share(slug, target.checked).catch(toastFailure)}
        />
      ))}
      <h3>A link for comments</h3>
      <p className="muted">
        It is signed with the account's private key, so it is made on the agent's machine.
      </p>
      <Copyable text={`rip artifact share ${artifact} --comment-only --expires 7d`} />
      <details>
        <summary>Revoke a signed link</summary>
        <Form submit="Revoke" tone="danger" run={revoke}>
          <Field label="The link" name="link" required />
        </Form>
      </details>
    </div>
  );
}
