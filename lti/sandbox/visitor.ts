export interface Page {
  status: number;
  /** Where the redirects ended, with any fragment. */
  url: string;
  headers: Headers;
  body: string;
}

const MAX_REDIRECTS = 10;

/** A browser without scripts: it follows redirects and keeps each host's cookies. */
export class Visitor {
  readonly #jars = new Map<string, Map<string, string>>();

  constructor(private readonly keepsCookies = true) {}

  get(url: string): Promise<Page> {
    return this.#follow(new URL(url));
  }

  /** Stops short of any address that starts with `stopAt`, and returns the redirect to it. */
  post(url: string, fields: Record<string, string>, stopAt?: string): Promise<Page> {
    return this.#follow(new URL(url), new URLSearchParams(fields), stopAt);
  }

  async #follow(url: URL, form?: URLSearchParams, stopAt?: string): Promise<Page> {
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const response = await this.#send(url, form);
      const { status, headers } = response;
      const body = await response.text();
      const location = headers.get("location");
      if (location === null) return { status, url: url.href, headers, body };
      url = new URL(location, url);
      if (stopAt && url.href.startsWith(stopAt)) return { status, url: url.href, headers, body };
      if (status !== 307 && status !== 308) form = undefined;
    }
    throw new Error(`Too many redirects, the last to ${url.href}`);
  }

  async #send(url: URL, form?: URLSearchParams): Promise<Response> {
    const jar = this.#jars.get(url.hostname) ?? new Map<string, string>();
    const cookie = [...jar].map((pair) => pair.join("=")).join("; ");
    const response = await fetch(url, {
      method: form ? "POST" : "GET",
      body: form,
      headers: { accept: "text/html", ...(cookie ? { cookie } : {}) },
      redirect: "manual",
    });
    for (const header of response.headers.getSetCookie()) {
      const [, name = "", value] = /^([^=]+)=([^;]*)/.exec(header) ?? [];
      if (value) jar.set(name, value);
      else jar.delete(name);
    }
    if (this.keepsCookies) this.#jars.set(url.hostname, jar);
    return response;
  }
}
