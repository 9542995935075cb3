import { once } from "node:events";
import { createServer } from "node:http";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import express from "express";
import { AccessTokens } from "./access-tokens.js";
import { canvas } from "./canvas/dialect.js";
import type { Dialect, DialectName } from "./dialect.js";
import { Launches } from "./launches.js";
import type { FormPost, TokenTampering } from "./launches.js";
import { moodle } from "./moodle/dialect.js";
import { OwnActivities } from "./own/activities.js";
import { canvasApi } from "./own/canvas-api.js";
import { moodleApi } from "./own/moodle-api.js";
import { launchPath } from "./pages/paths.js";
import { pageRoutes } from "./pages/routes.js";
import type { Activity, LaunchTarget, Tool } from "./records.js";
import { Registrations } from "./registrations.js";
import { serviceRoutes } from "./services.js";
import { Site } from "./site.js";
import type { Addresses } from "./site.js";
import { Traffic } from "./traffic.js";
import type { Call, Fault, Service } from "./traffic.js";
import { Visitor } from "./visitor.js";
import type { Page } from "./visitor.js";

/** Ways to vary or spoil a launch. Each function edits its argument in place. */
export interface Tampering extends TokenTampering {
  login?: (fields: FormPost["fields"]) => void;
  form?: (fields: FormPost["fields"]) => void;
  cookies?: false;
  visitor?: Visitor;
  /** Offers Canvas's platform storage, which only a browser can go on to use. */
  storageTarget?: true;
}

/** A running LMS, and the handle by which tests and the demo act in it without a browser. */
export class Sandbox extends Site {
  latencyMs = 0;
  chooseFault: (call: Call) => Fault | undefined = () => undefined;
  readonly calls: Call[];
  readonly own = new OwnActivities(this);
  readonly #faults: { service: Service; fault: Fault }[] = [];
  readonly #tokens = new AccessTokens(this);
  readonly #registrations = new Registrations(this);
  readonly #launches = new Launches(this);

  constructor(
    dialect: Dialect,
    addresses: Addresses,
    private readonly servers: Server[],
  ) {
    super(dialect, addresses);
    const traffic = new Traffic(dialect, (call) => ({
      latencyMs: this.latencyMs,
      fault: this.#takeFault(call),
    }));
    this.calls = traffic.calls;

    const keys = async () => ({ body: { keys: [(await this.#launches.key()).publicJwk] } });
    const bodies = [
      express.json({ type: ["json", "+json"] }),
      express.urlencoded({ extended: false }),
    ];
    const app = express()
      // PHP reads brackets in a field's name as nesting.
      .use("/webservice", express.urlencoded({ extended: true }))
      .use(bodies, { moodle: moodleApi, canvas: canvasApi }[dialect.name](this, this.own, traffic))
      .get(dialect.paths.keys, traffic.serve("keys", keys))
      .post(dialect.paths.token, traffic.serve("token", this.#tokens.issue.bind(this.#tokens)))
      .use(serviceRoutes(this, this.#tokens, traffic))
      .use(this.#registrations.routes())
      .use(pageRoutes(this, this.#launches, this.#registrations));
    for (const server of servers) server.on("request", app);
  }

  /** Pastes a registration link as an administrator would, and returns the tool's page. */
  openRegistration(link: string): Promise<Page> {
    return new Visitor().get(this.#registrations.begin(link));
  }

  /** Registers a tool by its link, then activates it. */
  async register(link: string): Promise<Tool> {
    const known = this.tools.length;
    const page = await this.openRegistration(link);
    const tool = this.tools[known];
    if (!tool || page.status !== 200) throw failure("The registration failed", page);
    tool.enabled = true;
    return tool;
  }

  /** Runs a launch up to the form that carries the id_token to the tool. */
  async prepareLaunch(target: LaunchTarget, tampering: Tampering = {}) {
    const prepared = await this.#logIn(target, tampering);
    if ("status" in prepared) throw failure("The tool did not ask for authorization", prepared);
    return prepared;
  }

  /** Runs a whole launch, and returns the page at which the tool stopped. */
  async launch(target: LaunchTarget, tampering: Tampering = {}): Promise<Page> {
    const prepared = await this.#logIn(target, tampering);
    return "status" in prepared
      ? prepared
      : prepared.visitor.post(prepared.action, prepared.fields);
  }

  /** Posts a tool's deep-linking response, and publishes the activities that it made. */
  async returnDeepLink(returnUrl: string, jwt: string): Promise<Activity[]> {
    const page = await new Visitor().post(returnUrl, { JWT: jwt });
    if (page.status !== 200) throw failure("The selection was refused", page);
    const ids = page.headers.get("sandbox-activities")?.split(",") ?? [];
    const added = [...this.courses.values()]
      .flatMap(({ activities }) => activities)
      .filter(({ id }) => ids.includes(id));
    for (const activity of added) activity.published = true;
    return added;
  }

  /** The page that shows this launch in a frame named `tool`. */
  pageUrl(target: LaunchTarget): string {
    return this.url + launchPath(target);
  }

  /** Replaces the signing key with no overlap, which is the hardest case for a tool's cache. */
  async rotateKey(): Promise<void> {
    await this.#launches.rotateKey();
  }

  revokeTokens(): void {
    this.#tokens.revokeAll();
  }

  failNext(service: Service, fault: Fault, times = 1): void {
    this.#faults.push(...Array.from({ length: times }, () => ({ service, fault })));
  }

  async close(): Promise<void> {
    const closed = this.servers.map((server) => once(server.close(), "close"));
    for (const server of this.servers) server.closeAllConnections();
    await Promise.all(closed);
  }

  #takeFault(call: Call): Fault | undefined {
    const index = this.#faults.findIndex(({ service }) => service === call.service);
    return index < 0 ? this.chooseFault(call) : this.#faults.splice(index, 1)[0]?.fault;
  }

  async #logIn(
    target: LaunchTarget,
    tampering: Tampering,
  ): Promise<Page | (FormPost & { visitor: Visitor })> {
    const visitor = tampering.visitor ?? new Visitor(tampering.cookies);
    const { authorization } = this.endpoints;
    const login = this.#launches.initiate(target, tampering.storageTarget ?? false);
    tampering.login?.(login.fields);
    const page = await visitor.post(login.action, login.fields, authorization);
    if (!page.url.startsWith(authorization)) return page;

    const request = Object.fromEntries(new URL(page.url).searchParams);
    const form = await this.#launches.authorize(request, tampering);
    tampering.form?.(form.fields);
    return { ...form, visitor };
  }
}

const failure = (what: string, page: Page) => new Error(`${what} (${page.status}): ${page.body}`);

const originOf = (server: Server) => `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

async function listen(port: number): Promise<Server> {
  const server = createServer({ keepAliveTimeout: 60_000 }).listen(port, "127.0.0.1");
  await once(server, "listening");
  return server;
}

/** Starts an empty LMS. It has no passwords, so it listens on loopback only. */
export async function startSandbox(options: {
  dialect: DialectName;
  port?: number;
  issuer?: string;
}): Promise<Sandbox> {
  const dialect = { ...{ moodle, canvas }[options.dialect] };
  const main = await listen(options.port ?? 0);
  const authorizer = dialect.name === "canvas" ? await listen(0) : main;
  const url = originOf(main);
  const addresses = {
    url,
    authorizationOrigin: originOf(authorizer),
    issuer: options.issuer ?? url,
  };
  return new Sandbox(dialect, addresses, [...new Set([main, authorizer])]);
}
