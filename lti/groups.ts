// LTI's own Course Groups Service is in neither Moodle nor Canvas, so groups come as custom variables.
import { z } from "zod";
import { optionalText } from "./fields.js";

export interface LmsGroup {
  externalId: string;
  name?: string;
}

/** What the LMS says of one person. Where it was not asked, a field is missing rather than empty. */
export interface Belonging {
  sections?: LmsGroup[];
  groups?: LmsGroup[];
  /** The LMS lets them see only the people of their own sections. */
  limitedToSections?: boolean;
}

/** A variable that the LMS does not know comes back as it was sent, and an empty one means none. */
const ids = z
  .union([z.string(), z.int().transform(String)])
  .refine((list) => !list.startsWith("$"))
  .transform((list) => [...new Set(list.split(",").flatMap((each) => each.trim() || []))])
  .pipe(z.array(z.string().regex(/^[\w.-]{1,255}$/)))
  .optional()
  .catch(undefined);

const names = z
  .string()
  .transform((list, context): unknown => {
    try {
      return JSON.parse(list);
    } catch {
      context.addIssue("The names are not JSON.");
      return z.NEVER;
    }
  })
  .pipe(z.array(optionalText))
  .catch([]);

/** Canvas has sent this both as a boolean and as a string. */
const flag = z.union([z.boolean(), z.stringbool()]).optional().catch(undefined);

/**
 * Canvas orders both lists by the section's id, but gives a name for each enrolment and counts some
 * that the ids leave out (substitutions_helper.rb, variable_expander.rb). Lists that do not pair
 * up give no names.
 */
function sectionsOf(sectionIds: string[], given: (string | undefined)[]): LmsGroup[] {
  const paired = [given, [...new Set(given)]].find(({ length }) => length === sectionIds.length);
  return sectionIds.map((externalId, place) => ({ externalId, name: paired?.[place] }));
}

/** Reads the custom claim of a launch, or of a member's message in a roster. */
export const belongingSchema = z
  .object({
    canvas_section_ids: ids,
    canvas_section_names: names,
    canvas_section_restricted: flag,
    canvas_group_ids: ids,
    moodle_group_ids: ids,
  })
  .transform((custom): Belonging => ({
    sections:
      custom.canvas_section_ids &&
      sectionsOf(custom.canvas_section_ids, custom.canvas_section_names),
    groups: (custom.canvas_group_ids ?? custom.moodle_group_ids)?.map((externalId) => ({
      externalId,
    })),
    limitedToSections: custom.canvas_section_restricted,
  }))
  .catch({});
