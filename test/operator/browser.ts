const decode = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

/** A page, with as much of a browser as its forms need. Redirects are not followed. */
export async function visit(url, init = {}) {
  const response = await fetch(url, { redirect: "manual", ...init });
  const text = await response.text();
  return {
    status: response.status,
    headers: response.headers,
    text,
    /** Posts the first form whose markup holds `label`, with its own values and `filled`. */
    submit(label, filled = {}, headers = {}) {
      const form = text.match(/<form.*?<\/form>/gs)?.find((each) => each.includes(label));
      if (!form) throw new Error(`No form has ${label}:\n${text}`);
      const given = [...form.matchAll(/<input [^>]*?name="(\w+)" value="([^"]*)"/g)].map(
        ([, name, value]) => [name, decode(value)],
      );
      return visit(new URL(form.match(/action="([^"]*)"/)[1], url), {
        method: "POST",
        headers: { origin: new URL(url).origin, ...headers },
        body: new URLSearchParams({ ...Object.fromEntries(given), ...filled }),
      });
    },
  };
}
