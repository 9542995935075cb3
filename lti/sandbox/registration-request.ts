import { z } from "zod";
import { TOOL_CONFIGURATION } from "./vocabulary.js";

export const customParameters = z.record(z.string(), z.string());

export const toolConfiguration = z.looseObject({
  domain: z.string().min(1),
  target_link_uri: z.url(),
  custom_parameters: customParameters.optional(),
  claims: z.array(z.string()).optional(),
  messages: z
    .array(
      z.looseObject({
        type: z.string(),
        target_link_uri: z.url().optional(),
        placements: z.array(z.string()).optional(),
      }),
    )
    .optional(),
});

/** What both platforms require (LTI Dynamic Registration 1.0, section 2.2). */
export const registrationRequest = z.looseObject({
  application_type: z.literal("web").optional(),
  response_types: z.array(z.string()).refine((types) => types.includes("id_token")),
  initiate_login_uri: z.url(),
  redirect_uris: z.array(z.url()).min(1),
  client_name: z.string().min(1),
  jwks_uri: z.url(),
  token_endpoint_auth_method: z.literal("private_key_jwt"),
  scope: z.string().optional(),
  [TOOL_CONFIGURATION]: toolConfiguration,
});

export type RegistrationRequest = z.infer<typeof registrationRequest>;
