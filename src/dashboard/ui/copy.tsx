import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { Action } from "./button.tsx";

/** Text to take elsewhere. A click selects it all, for where the browser keeps the clipboard from a page. */
export function Copyable({ text }: { text: string }) {
  const [copied, setCopied] = useState<string>();
  const done = copied === text;
  return (
    <div className="copyable">
      <code>{text}</code>
      {isSecureContext && (
        <Action
          label={done ? "Copied" : "Copy"}
          icon={done ? Check : Copy}
          tone="quiet"
          compact
          run={() => navigator.clipboard.writeText(text).then(() => setCopied(text))}
        />
      )}
    </div>
  );
}
