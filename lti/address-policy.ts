import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { LmsError } from "./lms-error.js";

type Site = Pick<URL, "protocol" | "hostname">;

const HOST_NAME = /^[a-z\d_]([a-z\d_.-]*[a-z\d])?$/i;

/** Whether the text is a host name, an address or a CIDR range. */
export function isHostRule(text: string): boolean {
  return isIP(text) !== 0 || ipaddr.isValidCIDR(text) || HOST_NAME.test(text);
}

function refusal({ protocol, hostname }: Site): LmsError {
  return new LmsError("ADDRESS_REFUSED", `${protocol}//${hostname} is not a public HTTPS address.`);
}

function covers(rule: string, address: string): boolean {
  const parsed = ipaddr.process(address);
  if (isIP(rule)) return ipaddr.process(rule).toString() === parsed.toString();
  if (!ipaddr.isValidCIDR(rule)) return false;
  const range = ipaddr.parseCIDR(rule);
  return range[0].kind() === parsed.kind() && parsed.match(range);
}

/**
 * An LMS chooses the URLs that we call, so it must not be able to point them into our own network.
 * A call goes over TLS to a public address, unless one of the operator's rules names its host.
 */
export class AddressPolicy {
  constructor(private readonly privateHosts: readonly string[]) {}

  /** Whether `url` may be called at `address`, which its host is or resolves to. */
  allows({ protocol, hostname }: Site, address: string): boolean {
    const listed = (rule: string) => rule.toLowerCase() === hostname || covers(rule, address);
    if (this.privateHosts.some(listed)) return true;
    return protocol === "https:" && ipaddr.process(address).range() === "unicast";
  }

  /** Checks what is known before connecting: an address in a URL is never looked up. */
  checkUrl(url: URL): void {
    const host = url.hostname.replace(/^\[|\]$/g, "");
    const isWeb = url.protocol === "https:" || url.protocol === "http:";
    if (!isWeb || (isIP(host) && !this.allows(url, host))) throw refusal(url);
  }

  /** Gives a socket only addresses that passed, so a second DNS answer cannot change them. */
  lookupFor(protocol: string): LookupFunction {
    return (hostname, options, done) => {
      lookup(hostname, { ...options, all: true }, (error, found) => {
        const site = { protocol, hostname };
        const allowed = error ? [] : found.filter(({ address }) => this.allows(site, address));
        const [first] = allowed;
        if (first) done(null, options.all ? allowed : first.address, first.family);
        else done(error ?? refusal(site), []);
      });
    };
  }
}
