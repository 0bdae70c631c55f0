import { MessagesSquare } from "lucide-react";
import { usePages, write } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { linkAllows } from "../api/share-link.ts";
import { Composer } from "../thread/composer.tsx";
import { MessageItem } from "../thread/message.tsx";
import { Empty, Loaded, More } from "../ui/loaded.tsx";
import type { Artifact } from "./kinds.ts";

const PAGE = 200;

export function Comments({ artifact: { id: artifact, currentVersionId } }: { artifact: Artifact }) {
  const account = useSession()?.account;
  const listed = usePages(
    "artifact.comments",
    { artifact, limit: PAGE },
    (page) => page.length === PAGE && { since_sequence: page.at(-1)?.sequence },
  );
  const on_version_id = currentVersionId ?? undefined;
  return (
    <>
      <div className="messages">
        <Loaded from={listed}>
          {(pages) =>
            pages[0]?.length ? (
              pages.flat().map((message) => <MessageItem key={message.id} message={message} />)
            ) : (
              <Empty icon={MessagesSquare} title="No comments yet" />
            )
          }
        </Loaded>
        <More of={listed} />
      </div>
      {(account || linkAllows("comment")) && (
        <Composer
          label="Comment"
          send={(draft) => write("artifact.comment", { artifact, on_version_id, ...draft })}
        />
      )}
    </>
  );
}
