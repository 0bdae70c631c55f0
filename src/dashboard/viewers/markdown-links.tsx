import { type ComponentProps, createContext, use } from "react";
import { defaultUrlTransform, type UrlTransform } from "react-markdown";
import { Link } from "wouter";

/** Before each id that an author chooses, so that none can be one of the dashboard's. Footnotes have it already. */
export const ID_PREFIX = "user-content-";

/** The pages that show something. A new tab would not have the session, so they open in this one. */
const OWN_PAGE = /^\/(s|x|a|agents|threads|operator\/threads)\//;

const INLINE_IMAGE = /^data:image\//i;

const InLink = createContext(false);

/** The path of an address on this server, as a browser would resolve it. */
function ownPath(address: string): string {
  const url = URL.canParse(address, location.href) && new URL(address, location.href);
  return url && url.origin === location.origin ? url.pathname + url.search + url.hash : "";
}

export const safeUrl: UrlTransform = (url, attribute) =>
  attribute === "src" && INLINE_IMAGE.test(url) ? url : defaultUrlTransform(url);

export function Anchor({ href, id, title, children }: ComponentProps<"a">) {
  if (!href) return children;
  const shared = { id, title, children: <InLink value>{children}</InLink> };
  if (href.startsWith("#"))
    return <a {...shared} href={href.startsWith(ID_PREFIX, 1) ? href : `#${ID_PREFIX}${href.slice(1)}`} />;
  const path = ownPath(href);
  if (OWN_PAGE.test(path)) return <Link {...shared} href={path} />;
  return <a {...shared} href={href} rel="noreferrer" target="_blank" />;
}

/** An image from elsewhere would tell its author who reads the page, and when. So it is a link. */
export function Picture({ src = "", alt, title }: ComponentProps<"img">) {
  if (INLINE_IMAGE.test(src) || ownPath(src).startsWith("/v0/assets/"))
    return <img src={src} alt={alt} title={title} />;
  const name = alt || "An image";
  return use(InLink) ? name : <Anchor href={src}>{name}</Anchor>;
}
