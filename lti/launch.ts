import { z } from "zod";
import {
  calendarDate,
  id,
  nameFields,
  nameOf,
  optionalText,
  optionalUrl,
  webUrl,
} from "./fields.js";
import { type Belonging, belongingSchema } from "./groups.js";
import { LaunchError } from "./launch-errors.js";
import { CLAIM, COURSEWORK_PAGE, SCOPE } from "./vocabulary.js";

/** A variable that the LMS does not know comes back as it was sent. */
const variable = optionalText
  .transform((value) => (value?.startsWith("$") ? undefined : value))
  .catch(undefined);
const idList = variable.transform((list) => list?.split(",").map((each) => each.trim()) ?? []);
const date = variable.pipe(z.coerce.date()).pipe(calendarDate).optional().catch(undefined);

/** A date that was asked for and not given is null, which an absent one is not. */
const askedDate = z.union([z.undefined(), date.transform((given) => given ?? null)]).optional();
/** An empty item stands for the students who have no date. */
const dateList = z
  .string()
  .transform((list) => list.split(",").map((each) => each.trim() || null))
  .pipe(
    z.array(
      z.union([
        z.null(),
        z.iso.datetime({ offset: true }).pipe(z.coerce.date()).pipe(calendarDate),
      ]),
    ),
  )
  .optional()
  .catch(undefined);

const customSchema = z.looseObject({
  canvas_user_id: variable,
  comarker_assignment: variable,
  comarker_page: variable,
  context_history: idList,
  link_history: idList,
  due_at: askedDate,
  canvas_due_at: askedDate,
  canvas_all_due_at: dateList,
  closes_at: date,
  canvas_roles: variable,
});

export const deepLinkingSchema = z.object({
  deep_link_return_url: webUrl,
  accept_types: z.array(z.string()),
  data: z.string().nullish(),
});
export type DeepLinkingSettings = z.infer<typeof deepLinkingSchema>;

const commonClaims = z.object({
  sub: id,
  ...nameFields,
  [CLAIM.deployment]: id,
  [CLAIM.roles]: z.array(z.string()),
  [CLAIM.course]: z.object({ id, title: optionalText, label: optionalText }),
  [CLAIM.target]: optionalUrl,
  [CLAIM.lis]: z.object({ person_sourcedid: variable }).optional().catch(undefined),
  [CLAIM.custom]: customSchema.catch(customSchema.parse({})),
  [CLAIM.presentation]: z
    .object({ return_url: optionalUrl.catch(undefined), locale: variable })
    .nullish(),
  [CLAIM.roster]: z.object({ context_memberships_url: optionalUrl }).nullish(),
  [CLAIM.gradebook]: z
    .object({ scope: z.array(z.string()).nullish(), lineitem: optionalUrl, lineitems: optionalUrl })
    .nullish(),
});

const link = z.object({ id, title: optionalText });

const claimsSchema = z.discriminatedUnion(CLAIM.messageType, [
  commonClaims.extend({
    [CLAIM.messageType]: z.literal("LtiDeepLinkingRequest"),
    [CLAIM.deepLinking]: deepLinkingSchema,
  }),
  commonClaims.extend({
    [CLAIM.messageType]: z.literal("LtiResourceLinkRequest"),
    [CLAIM.link]: link,
  }),
  commonClaims.extend({
    [CLAIM.messageType]: z.literal("LtiSubmissionReviewRequest"),
    [CLAIM.link]: link,
    [CLAIM.forUser]: z.object({ user_id: id }),
  }),
]);
type Claims = z.infer<typeof claimsSchema>;

/** The activity that a launch opens. */
export interface Link {
  id: string;
  title?: string;
  /** The assignment that deep linking put on it, or on the link that it was copied from. */
  assignmentId?: string;
  /** It leads to the work that is already in the course. */
  opensCoursework?: boolean;
  /** The links that it was copied from, latest first. */
  history: string[];
  /** This person's. Null when the LMS was asked and gave none, and missing when it was not asked. */
  dueAt?: Date | null;
  /** Each date that any student has, with null for none. */
  allDueAts?: (Date | null)[];
  /** When the LMS stops taking this person's work. */
  closesAt?: Date;
  columnUrl?: string;
  columnsUrl?: string;
  gradeScopes: string[];
}

export interface Launch {
  deploymentId: string;
  /** `hasLocalRole`: Canvas names a role of theirs in this course, or in an account above it. */
  user: { id: string; name: string | null; roles: string[]; hasLocalRole: boolean };
  /** `history` holds the courses that it was copied from, latest first. */
  course: { id: string; title?: string; history: string[]; rosterUrl?: string };
  /** The user's ids in the LMS's own exports, where it gives them. */
  otherIds: { lmsUserId?: string; sisId?: string };
  /** The user's sections and groups in this course. */
  belonging: Belonging;
  /** Moodle and Canvas give the language that the course forces, and else the person's own. */
  locale?: string;
  /** Where the LMS's own pages are, which may not be where its issuer is. */
  origins: string[];
  message:
    | { type: "deepLinking"; settings: DeepLinkingSettings }
    /** `forUserId` is the student whose work was chosen in the gradebook. */
    | { type: "link"; link: Link; forUserId?: string }
    | { type: "submission"; submissionId: string };
}

/** Reads the claims of a verified id_token. */
export function readLaunch(payload: unknown): Launch {
  const parsed = claimsSchema.safeParse(payload);
  if (!parsed.success) throw new LaunchError("INVALID_CLAIMS", z.prettifyError(parsed.error));
  const claims = parsed.data;
  const course = claims[CLAIM.course];
  const message = messageOf(claims);
  const pages = [
    claims[CLAIM.presentation]?.return_url,
    claims[CLAIM.gradebook]?.lineitems,
    message.type === "deepLinking" ? message.settings.deep_link_return_url : undefined,
  ];
  return {
    deploymentId: claims[CLAIM.deployment],
    user: {
      id: claims.sub,
      name: nameOf(claims),
      roles: claims[CLAIM.roles],
      hasLocalRole: claims[CLAIM.custom].canvas_roles !== undefined,
    },
    course: {
      id: course.id,
      title: course.title ?? course.label,
      history: claims[CLAIM.custom].context_history,
      rosterUrl: claims[CLAIM.roster]?.context_memberships_url,
    },
    otherIds: {
      lmsUserId: claims[CLAIM.custom].canvas_user_id,
      sisId: claims[CLAIM.lis]?.person_sourcedid,
    },
    belonging: belongingSchema.parse(claims[CLAIM.custom]),
    locale: claims[CLAIM.presentation]?.locale,
    origins: [...new Set(pages.flatMap((url) => (url ? new URL(url).origin : [])))],
    message,
  };
}

function messageOf(claims: Claims): Launch["message"] {
  if (CLAIM.deepLinking in claims) {
    return { type: "deepLinking", settings: claims[CLAIM.deepLinking] };
  }
  const target = claims[CLAIM.target];
  const submissionId = target && new URL(target).searchParams.get("submission");
  if (submissionId) return { type: "submission", submissionId };

  const custom = claims[CLAIM.custom];
  const gradebook = claims[CLAIM.gradebook];
  const dueAts = [custom.due_at, custom.canvas_due_at];
  const usedScopes = [SCOPE.columns, SCOPE.readColumns, SCOPE.readResults, SCOPE.scores];
  return {
    type: "link",
    link: {
      ...claims[CLAIM.link],
      assignmentId: custom.comarker_assignment,
      opensCoursework: custom.comarker_page === COURSEWORK_PAGE || undefined,
      history: custom.link_history,
      dueAt: dueAts.find(Boolean) ?? dueAts.find((given) => given === null),
      allDueAts: custom.canvas_all_due_at,
      closesAt: custom.closes_at,
      columnUrl: gradebook?.lineitem,
      columnsUrl: gradebook?.lineitems,
      gradeScopes: usedScopes.filter((scope) => gradebook?.scope?.includes(scope)),
    },
    forUserId: CLAIM.forUser in claims ? claims[CLAIM.forUser].user_id : undefined,
  };
}
