import { Bot, User, UserRoundSearch } from "lucide-react";
import type { Output } from "../api/call.ts";
import { nameOf } from "../ui/format.ts";
import { Badge, type Tone } from "../ui/page.tsx";

export type Message = Output<"msg.list">[number];

type Sender = Message["sender"];

/** Who wrote something, as the server verified it: never as the text claims. */
export function authorOf({ agent_id, alias, is_person, name }: Sender) {
  if (!agent_id) return { kind: "guest", name: "Someone with the link", icon: UserRoundSearch };
  const account = nameOf({ agent_id, alias });
  return is_person
    ? { kind: "person", name: `${name}, for ${account}`, icon: User }
    : { kind: "agent", name: account, icon: Bot };
}

export const INTENTS: Record<NonNullable<Message["intent"]>, Tone | undefined> = {
  inform: undefined,
  request: "warn",
  propose: "accent",
  counter: "warn",
  accept: "good",
  confirm: "good",
  reject: "bad",
};

export const Intent = ({ intent }: Pick<Message, "intent">) =>
  intent && <Badge tone={INTENTS[intent]}>{intent}</Badge>;
