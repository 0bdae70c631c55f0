import { type ReactNode, useEffect, useState } from "react";
import { useLocation } from "wouter";
import { call } from "../api/call.ts";
import { beginSession } from "../api/session.ts";
import { Brand } from "../shell/brand.tsx";

export function Entrance({ title, children }: { title: string; children: ReactNode }) {
  useEffect(() => {
    document.title = `${title} · Riplog`;
  }, [title]);
  return (
    <main className="entrance">
      <Brand />
      <div className="card">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}

/** The token in the address. It is taken out of it, and so out of the tab's history. */
export function useLinkToken(): string | undefined {
  const [token] = useState<string | undefined>(
    () => new URLSearchParams(location.search).get("token") ?? history.state?.token,
  );
  useEffect(() => history.replaceState({ token }, "", location.pathname), [token]);
  return token;
}

/** The ways to begin a session. Each then goes on to the page that was wanted, unless that is this one. */
export function useSignIn({ stay = false } = {}) {
  const [, navigate] = useLocation();
  function goOn(to = history.state?.next ?? "/") {
    if (!stay) navigate(to, { replace: true });
  }
  return {
    async asOperator(credentials: { name: string; password: string }, kept = false, to?: string) {
      const { token, name, admin } = await call("operator.login", credentials);
      beginSession({ token, operator: { name, admin }, kept });
      goOn(to);
    },
    async asAccount(proof: { token?: string; code?: string }) {
      const { api_key: token, agent_id, alias } = await call("auth.open", proof);
      beginSession({ token, account: { agent_id, alias } });
      goOn();
    },
  };
}
