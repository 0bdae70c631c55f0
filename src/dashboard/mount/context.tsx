import { useState } from "react";
import { Link } from "wouter";
import type { Output } from "../api/call.ts";
import { useRead, write } from "../api/queries.ts";
import { store } from "../api/store.ts";
import { Button } from "../ui/button.tsx";
import { Form, TextArea } from "../ui/form.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Notice } from "../ui/panel.tsx";
import { toast } from "../ui/toast.tsx";
import { TextDiff } from "../viewers/text-diff.tsx";

interface Draft {
  text: string;
  /** What the text was begun from. Saving is refused once the context has another revision. */
  base: { content: string; revision: number };
}

/** Unsaved text by artifact. It outlasts a visit to another page, and the browser asks before it is lost. */
const drafts = store<Record<string, Draft | undefined>>({});
addEventListener(
  "beforeunload",
  (event) => Object.values(drafts.get()).some(Boolean) && event.preventDefault(),
);

export const Context = ({ mount }: { mount: string }) => (
  <Loaded from={useRead("agent.mount-context", { mount })}>{(saved) => <Editor {...saved} />}</Loaded>
);

function Editor({
  content,
  contextArtifact: { publicId: artifact, revision, version },
}: Output<"agent.mount-context">) {
  const draft = drafts.use()[artifact];
  const setDraft = (next?: Draft) => drafts.set({ ...drafts.get(), [artifact]: next });
  const { text, base } = draft ?? { text: content, base: { content, revision } };
  // A choice begins the form anew, and so takes away the refusal that it answers.
  const [choices, setChoices] = useState(0);
  function choose(next?: Draft) {
    setDraft(next);
    setChoices(choices + 1);
  }
  async function save() {
    if (!draft) return toast("There is no change to save.");
    const saved = await write("artifact.update", {
      artifact,
      content: text,
      expectedRevision: base.revision,
    });
    const typed = drafts.get()[artifact]?.text ?? text;
    setDraft(typed === text ? undefined : { text: typed, base: { content: text, revision: saved.revision } });
    toast(`Saved as version ${saved.version}.`);
  }
  return (
    <>
      {base.revision !== revision && text !== content && (
        <Conflict
          before={base.content}
          after={content}
          keep={() => choose({ text, base: { content, revision } })}
        />
      )}
      <Form
        key={choices}
        submit="Save"
        className="editor"
        run={save}
        beside={
          <>
            <Link href={`/s/${artifact}?tab=versions`} className="button quiet">
              Versions
            </Link>
            {draft && <Button label="Discard my changes" onClick={() => choose()} />}
          </>
        }
      >
        <TextArea
          label="Context"
          hint={`Markdown that each load hands to the agent. Version ${version}${draft ? ", with unsaved changes" : ""}.`}
          rows={16}
          value={text}
          onChange={({ target }) =>
            setDraft(target.value === content ? undefined : { text: target.value, base })
          }
        />
      </Form>
    </>
  );
}

function Conflict({ before, after, keep }: { before: string; after: string; keep(): void }) {
  return (
    <div className="stack" role="status">
      <Notice tone="warn">
        <p>
          <strong>Someone saved this change while you typed.</strong> Work it into your text, or discard
          yours. Until you choose, saving is refused.
        </p>
        <Button label="Let mine replace it" onClick={keep} />
      </Notice>
      <TextDiff before={before} after={after} />
    </div>
  );
}
