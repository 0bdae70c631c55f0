import { keepPreviousData, QueryClient, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { type CallOptions, call, type Input, type OperationName, type Output, Refused } from "./call.ts";
import { session, shareLink, useSession } from "./session.ts";

/** How often a page asks again where no stream tells it of changes. */
const POLL_MS = 10_000;

/** A stream does not tell of a proposal that expires, nor of a task that another member gives a team's mount. */
const SWEEP_MS = 30_000;

export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      // A server on this machine answers though the browser is offline.
      networkMode: "always",
      retry: (failures, error) => failures < 2 && error instanceof Refused && error.code === "UNREACHABLE",
    },
  },
});

/** Reads again all that is on the screen. It resolves when that is done. */
export const refresh = () => queries.invalidateQueries();

/** The options of a call that spans an operator's accounts. An account's own session has only the one. */
export const EVERY_ACCOUNT = { account: null };

interface ReadOptions extends Pick<CallOptions, "account"> {
  /** Go on showing the last answer while the one for a new input is on its way. */
  keep?: boolean;
}

/** What is kept for one session or account is never shown to another. */
export const keyOf = (
  name: OperationName,
  input: unknown,
  account = session()?.account?.agent_id as string | null,
) => [name, input, { token: session()?.token, account, link: shareLink() }];

/** The options of a read, for `useQueries`. */
export function reading<Name extends OperationName>(
  name: Name,
  input: Input<Name>,
  { account }: ReadOptions = {},
) {
  const streamed = session() && !shareLink();
  return {
    queryKey: keyOf(name, input, account),
    queryFn: (): Promise<Output<Name>> => call(name, input, { account }),
    refetchInterval: streamed ? account === null && SWEEP_MS : POLL_MS,
  };
}

/** Added to `reading` where a page names many things, so that those reads are not made again with each commit. */
export const ONCE = { staleTime: "static", gcTime: 0, refetchInterval: false } as const;

/** A read that stays up to date. With `false` for its input, it waits. */
export function useRead<Name extends OperationName>(
  name: Name,
  input: Input<Name> | false,
  options: ReadOptions = {},
) {
  useSession();
  return useQuery({
    ...reading(name, input as Input<Name>, options),
    enabled: input !== false,
    placeholderData: options.keep ? keepPreviousData : undefined,
  });
}

/** A read of many pages. `next` answers what the page after adds to the input, or nothing at the end. */
export function usePages<Name extends OperationName>(
  name: Name,
  input: Input<Name>,
  next: (page: Output<Name>, pages: Output<Name>[]) => Partial<Input<Name>> | false | null | undefined | "",
  options: ReadOptions = {},
) {
  useSession();
  const { queryKey, refetchInterval } = reading(name, input, options);
  return useInfiniteQuery({
    queryKey: [...queryKey, "pages"],
    refetchInterval,
    initialPageParam: {} as Partial<Input<Name>>,
    queryFn: ({ pageParam }): Promise<Output<Name>> =>
      call(name, Object.assign({}, input, pageParam), options),
    getNextPageParam: (page, pages) => next(page, pages) || undefined,
    select: ({ pages }) => pages,
    placeholderData: options.keep ? keepPreviousData : undefined,
  });
}

/** A write. By the time that it resolves, the screen shows what it did. */
export async function write<Name extends OperationName>(
  name: Name,
  input: Input<Name>,
  options?: CallOptions,
) {
  const answer = await call(name, input, options);
  await refresh();
  // Components are told of new data by a timer.
  await new Promise((drawn) => setTimeout(drawn));
  return answer;
}
