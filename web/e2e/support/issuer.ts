import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import Provider, { type Configuration, errors } from "oidc-provider";

const PERMISSION = "loopback.operate";
const HOUR = 3600;
const SIGNED_IN = "You are signed in";
const DECLINED = "You declined";

/** Read for each token, so a test may change them while the issuer runs. */
export interface Settings {
  tokenSeconds: number;
  /** The `aud` of access tokens, whichever audience was asked for. */
  audience: string;
  withholdPermission: boolean;
}

/** A real oidc-provider on a free port, with the public client `loopback`. Account `x` has the email `x@example.com`. */
export class Issuer {
  /** How many refresh tokens were redeemed, and how many sign-ins were revoked. */
  readonly counts = { refreshes: 0, revocations: 0 };

  private constructor(
    readonly url: string,
    readonly settings: Settings,
    private readonly server: Server,
  ) {}

  static async start(options: Partial<Settings> = {}): Promise<Issuer> {
    const server = createServer();
    await once(server.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const settings = {
      tokenSeconds: HOUR,
      audience: "loopback",
      withholdPermission: false,
      ...options,
    };
    const issuer = new Issuer(url, settings, server);

    const provider = new Provider(url, configuration(settings));
    provider.on("grant.success", (context) => {
      if (context.oidc.params?.grant_type === "refresh_token") issuer.counts.refreshes++;
    });
    provider.on("grant.revoked", () => issuer.counts.revocations++);
    const answer = provider.callback();
    server.on("request", (request, response) => {
      const handle = request.url?.startsWith("/interaction/")
        ? interact.bind(null, provider)
        : answer;
      handle(request, response).catch((error) => response.writeHead(500).end(String(error)));
    });
    return issuer;
  }

  /** Confirms the code and signs in. The code is needed only if the address does not hold it. */
  async approve(verificationUrl: string, account: string, userCode?: string): Promise<void> {
    const visit = await Visit.toConfirmation(verificationUrl, userCode);
    await visit.submit({});
    await visit.submit({ account });
    visit.expect(SIGNED_IN);
  }

  async decline(verificationUrl: string, userCode?: string): Promise<void> {
    const visit = await Visit.toConfirmation(verificationUrl, userCode);
    await visit.submit({ abort: "yes" });
    visit.expect(DECLINED);
  }

  /** Closing twice does no harm, so a test may take the issuer down early. */
  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }
}

function configuration(settings: Settings): Configuration {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const email = (account: string) => `${account}@example.com`;
  return {
    clients: [
      {
        client_id: "loopback",
        token_endpoint_auth_method: "none",
        grant_types: ["urn:ietf:params:oauth:grant-type:device_code", "refresh_token"],
        response_types: [],
        redirect_uris: [],
      },
    ],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: [randomUUID()] },
    claims: { email: ["email"], profile: ["preferred_username"] },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, email: email(sub) }) }),
    extraTokenClaims: (_, token) =>
      "accountId" in token ? { email: email(token.accountId) } : undefined,
    rotateRefreshToken: true,
    ttl: {
      AccessToken: () => settings.tokenSeconds,
      DeviceCode: 600,
      Grant: HOUR,
      IdToken: HOUR,
      Interaction: HOUR,
      RefreshToken: HOUR,
      Session: HOUR,
    },
    // Each of the default pages imports a font from another host.
    renderError(context, problem) {
      context.type = "json";
      context.body = problem;
    },
    features: {
      devInteractions: { enabled: false },
      rpInitiatedLogout: { enabled: false },
      revocation: { enabled: true },
      deviceFlow: {
        enabled: true,
        userCodeInputSource(context, form, _, error) {
          const problem = error instanceof errors.OIDCProviderError ? error.error : error?.name;
          const title = problem === "AbortedError" ? DECLINED : (problem ?? "Enter the code");
          context.body = page(title, `${form}<button form="op.deviceInputForm">Continue</button>`);
        },
        userCodeConfirmSource(context, form) {
          const buttons = `<button form="op.deviceConfirmForm">Continue</button>
            <button form="op.deviceConfirmForm" name="abort" value="yes">Decline</button>`;
          context.body = page("Confirm the code", form + buttons);
        },
        successSource(context) {
          context.body = page(SIGNED_IN);
        },
      },
      resourceIndicators: {
        enabled: true,
        // An audience that is no URI cannot be asked for as a resource.
        defaultResource: () => "urn:loopback:relay",
        useGrantedResource: () => true,
        getResourceServerInfo: () => ({
          audience: settings.audience,
          scope: settings.withholdPermission ? "" : PERMISSION,
          accessTokenFormat: "jwt",
        }),
      },
    },
  };
}

/** One page that both signs in and consents. */
async function interact(provider: Provider, request: IncomingMessage, response: ServerResponse) {
  const { uid, params } = await provider.interactionDetails(request, response);
  if (request.method !== "POST") {
    const form = `<form method="post" action="/interaction/${uid}">
      <label>Account <input name="account"></label><button>Sign in</button></form>`;
    response.writeHead(200, { "Content-Type": "text/html" }).end(page("Sign in", form));
    return;
  }
  const accountId = new URLSearchParams(await text(request)).get("account") ?? "";
  const grant = new provider.Grant({ accountId, clientId: String(params.client_id) });
  grant.addOIDCScope(String(params.scope));
  grant.addResourceScope(String(params.resource), PERMISSION);
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  await provider.interactionFinished(request, response, result);
}

function page(title: string, body = ""): string {
  return `<!doctype html><html lang="en"><title>${title}</title><h1>${title}</h1>${body}</html>`;
}

/** As much of a browser as the issuer's pages need: cookies, redirects and forms. */
class Visit {
  private readonly cookies = new Map<string, string>();
  private html = "";

  private constructor(private url: URL) {}

  static async toConfirmation(verificationUrl: string, userCode?: string): Promise<Visit> {
    const visit = new Visit(new URL(verificationUrl));
    await visit.load(verificationUrl);
    await visit.submit(userCode ? { user_code: userCode } : {});
    visit.expect("Confirm the code");
    return visit;
  }

  async submit(typed: Record<string, string>): Promise<void> {
    const action = /<form [^>]*action="([^"]+)"/.exec(this.html)?.[1];
    if (!action) throw new Error(`${this.url.href} has no form:\n${this.html}`);
    const hidden = this.html.matchAll(/<input type="hidden" name="([^"]+)" value="([^"]*)"/g);
    const fields = Object.fromEntries([...hidden].map(([, name, value]) => [name!, value!]));
    await this.load(action, new URLSearchParams({ ...fields, ...typed }));
  }

  expect(title: string): void {
    if (!this.html.includes(`<h1>${title}</h1>`)) {
      throw new Error(`${this.url.href} does not say "${title}":\n${this.html}`);
    }
  }

  private async load(address: string, body?: URLSearchParams): Promise<void> {
    this.url = new URL(address, this.url);
    const response = await fetch(this.url, {
      method: body ? "POST" : "GET",
      headers: { Accept: "text/html", Cookie: [...this.cookies.values()].join("; ") },
      body: body ?? null,
      redirect: "manual",
    });
    for (const cookie of response.headers.getSetCookie()) {
      this.cookies.set(cookie.split("=")[0]!, cookie.split(";")[0]!);
    }
    this.html = await response.text();
    const next = response.headers.get("Location");
    if (next) await this.load(next);
  }
}
