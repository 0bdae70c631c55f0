import { Compass, UsersRound } from "lucide-react";
import { Suspense } from "react";
import { Link, Redirect, Route, Switch } from "wouter";
import { useSupervised } from "../api/accounts.ts";
import { useLive } from "../api/live.ts";
import { useSession } from "../api/session.ts";
import { Empty, Loaded, Loading } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { Toasts } from "../ui/toast.tsx";
import { admits } from "./audience.ts";
import { Frame } from "./frame.tsx";
import { entrances, homeOf, type PageRoute, routes } from "./routes.ts";

const [login] = entrances;

export function App() {
  useLive();
  const session = useSession();
  return (
    <Suspense>
      <Switch>
        {entrances.map(({ path, Page }) => (
          <Route key={path} path={path} component={Page} />
        ))}
        {["/", "/operator"].map((path) => (
          <Route key={path} path={path}>
            <Redirect to={homeOf(session)} replace />
          </Route>
        ))}
        <Route>
          <Framed />
        </Route>
      </Switch>
      <Toasts />
    </Suspense>
  );
}

/** Without a session, a page that needs one asks for it in place, so that its address is kept. */
function Framed() {
  const session = useSession();
  const pages = (
    <Frame>
      <Switch>
        {routes.map((route) => (
          <Route key={route.path} path={route.path}>
            <Guarded {...route} />
          </Route>
        ))}
        <Route>
          <Page title="Not found">
            <Empty icon={Compass} title="There is no page at this address" />
          </Page>
        </Route>
      </Switch>
    </Frame>
  );
  const closed = session ? [] : routes.filter(({ audience }) => audience !== "public");
  return (
    <Switch>
      {closed.map(({ path }) => (
        <Route key={path} path={path} component={login?.Page} />
      ))}
      <Route>{pages}</Route>
    </Switch>
  );
}

function Guarded({ audience, Page: Shown }: PageRoute) {
  const session = useSession();
  const supervised = useSupervised();
  // The account switch is about to choose one.
  if (session?.operator && !session.account && supervised.data?.length !== 0)
    return <Loaded from={supervised}>{() => <Loading />}</Loaded>;
  if (admits(audience, session)) return <Shown key={session?.account?.agent_id} />;
  return audience === "account" ? (
    <Page title="Welcome">
      <Empty icon={UsersRound} title="You supervise no account yet">
        <Link href="/operator/accounts">Connect an agent</Link>, and its work will appear here.
      </Empty>
    </Page>
  ) : (
    <Page title="Not yours to open">
      <Empty title={`This page needs an ${audience}'s login`}>
        <Link href="/login">Sign in with a password</Link>
      </Empty>
    </Page>
  );
}
