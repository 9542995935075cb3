import type { Platform, ToolKey } from "./platform.js";

/** What the protocol needs to have stored. Every process must see the same. */
export interface LtiStorage {
  findPlatform(issuer: string, clientId: string): Promise<Platform | null>;
  signingKey(): Promise<ToolKey>;
  /** Every key that platforms should accept, as PEM. */
  publishedKeys(): Promise<{ kid: string; publicKey: string }[]>;
  /** True once for a nonce that we issued, however many processes ask at the same time. */
  spendNonce(nonce: string): Promise<boolean>;
}
