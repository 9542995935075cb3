// The parts of ltijs 5.9.9 that we call. @types/ltijs describes an older version.

declare module "ltijs" {
  export type Query = Record<string, unknown>;

  export interface DatabasePlugin {
    Get(encryptionKey: unknown, collection: string, query?: Query): Promise<object[] | false>;
    Insert(encryptionKey: unknown, collection: string, item: Query): Promise<boolean>;
  }

  export interface Platform {
    platformAuthenticationEndpoint(): Promise<string>;
  }

  export interface Provider {
    setup(encryptionKey: string, database: { plugin: DatabasePlugin }, options: object): this;
    getPlatform(issuer: string, clientId: string): Promise<Platform | false>;
    DeepLinking: {
      createDeepLinkingMessage(idToken: object, contentItems: object[]): Promise<string>;
    };
  }

  const ltijs: { Provider: Provider };
  export default ltijs;
}

declare module "ltijs/dist/Utils/Auth.js" {
  import type { DatabasePlugin, Platform } from "ltijs";

  export interface Validation {
    iss: string;
  }

  // eslint-disable-next-line @typescript-eslint/no-extraneous-class -- This is its shape in ltijs.
  class Auth {
    static validateToken(
      token: string,
      devMode: false,
      validation: Validation,
      getPlatform: (issuer: string, clientId: string) => Promise<Platform | false>,
      encryptionKey: undefined,
      database: DatabasePlugin,
    ): Promise<unknown>;
    static verifyToken(
      token: string,
      /** The `key` of the platform's `authConfig`, passed on untouched. */
      key: never,
      validation: never,
      platform: Platform,
      database: DatabasePlugin,
    ): Promise<unknown>;
    static oidcValidation(
      claims: object,
      platform: Platform,
      validation: Validation,
      database: DatabasePlugin,
    ): Promise<unknown>;
    static claimValidation(claims: object): Promise<void>;
  }
  export default Auth;
}

declare module "ltijs/dist/Utils/Request.js" {
  import type { Platform } from "ltijs";

  const Request: {
    ltiAdvantageLogin(
      login: object,
      platform: Platform,
      state: string,
    ): Promise<Record<string, string>>;
  };
  export default Request;
}

declare module "ltijs/dist/Utils/Keyset.js" {
  import type { DatabasePlugin } from "ltijs";

  const Keyset: { build(database: DatabasePlugin): Promise<{ keys: object[] }> };
  export default Keyset;
}
