import { expect, test } from "vitest";
import { contentItem } from "../../lti/content-item.js";
import { readLaunch } from "../../lti/launch.js";
import { canvas } from "../../lti/platforms/canvas.js";
import { courseRole } from "../../lti/roles.js";
import { CLAIM } from "../../lti/vocabulary.js";

const LIS = "http://purl.imsglobal.org/vocab/lis/v2";

test.each([
  [
    ["membership#Learner", "institution/person#Instructor", "institution/person#Administrator"],
    "LEARNER",
  ],
  [["membership#Instructor", "institution/person#Student"], "INSTRUCTOR"],
  [["membership#Instructor", "membership/Instructor#TeachingAssistant"], "ASSISTANT"],
  [["membership/Instructor#Lecturer"], "INSTRUCTOR"],
  [["membership/Learner#Instructor"], "LEARNER"],
  [["membership#Mentor"], "OBSERVER"],
  [["membership#Mentor", "institution/person#Administrator"], "OBSERVER"],
  [["membership#ContentDeveloper"], "ADMINISTRATOR"],
  [["institution/person#Administrator"], "ADMINISTRATOR"],
  [["institution/person#Instructor"], "OBSERVER"],
  [[], "OBSERVER"],
])("the roles %j make %s", (roles, expected) => {
  expect(courseRole(roles.map((role) => `${LIS}/${role}`))).toBe(expected);
});

test("a short role name counts, and another vocabulary's does not", () => {
  expect(courseRole(["Instructor"])).toBe("INSTRUCTOR");
  expect(courseRole(["https://example.edu/membership#Instructor", "NotInstructor"])).toBe(
    "OBSERVER",
  );
});

const launchWith = (claims: object) =>
  readLaunch({
    sub: "u",
    [CLAIM.messageType]: "LtiResourceLinkRequest",
    [CLAIM.deployment]: "d",
    [CLAIM.roles]: [],
    [CLAIM.course]: { id: 7 },
    [CLAIM.link]: { id: "l", title: null },
    ...claims,
  });

test.each([
  undefined,
  null,
  [],
  { due_at: "$ResourceLink.submission.endDateTime", context_history: "" },
  { due_at: "0000-01-01T00:00:00Z", canvas_due_at: "+275760-09-13T00:00:00Z" },
  { due_at: "soon", link_history: 3 },
])("the custom claim %j gives no date and no history", (custom) => {
  const { course, user, message } = launchWith({ [CLAIM.custom]: custom });
  expect([course.id, course.history, user.name]).toEqual(["7", [], null]);
  expect([message.link.dueAt ?? null, message.link.history]).toEqual([null, []]);
});

test("a date that was asked for and not given is told from one that was not asked for", () => {
  const linkWith = (custom: object) => launchWith({ [CLAIM.custom]: custom }).message.link;
  const unexpanded = "$Canvas.assignment.dueAt.iso8601";
  expect(linkWith({ canvas_due_at: unexpanded }).dueAt).toBeNull();
  expect(linkWith({}).dueAt).toBeUndefined();
  expect(linkWith({ canvas_all_due_at: unexpanded }).allDueAts).toBeUndefined();
  expect(linkWith({ canvas_all_due_at: "2031-03-01T23:59:00Z," }).allDueAts).toEqual([
    new Date("2031-03-01T23:59:00Z"),
    null,
  ]);
});

test("Canvas's own due date serves when the standard one is missing", () => {
  const custom = { due_at: null, canvas_due_at: "2031-03-01T23:59:00-07:00" };
  expect(launchWith({ [CLAIM.custom]: custom }).message.link.dueAt).toEqual(
    new Date("2031-03-02T06:59:00Z"),
  );
});

test("a service URL that is not a web address is refused", () => {
  expect(() => launchWith({ [CLAIM.gradebook]: { lineitem: "javascript:void 0" } })).toThrow(
    /malformed/,
  );
});

test.each([
  ["moodle", 12, 12],
  ["moodle", 7.5, 100],
  ["moodle", 250, 100],
  ["canvas", 7.5, 7.5],
])("in %s, %d points ask for a column of %d", (dialect, maxPoints, expected) => {
  const item = contentItem(
    "https://tool.example.edu",
    { dialect },
    { id: "a", title: "T", maxPoints, dueAt: null },
  );
  expect(item.lineItem.scoreMaximum).toBe(expected);
});

test.each([
  ["https://school.instructure.com", "https://canvas.instructure.com", "https://sso.canvaslms.com"],
  [
    "https://school.beta.instructure.com",
    "https://canvas.beta.instructure.com",
    "https://sso.beta.canvaslms.com",
  ],
  ["https://canvas.example.edu", "https://canvas.instructure.com", "https://canvas.example.edu"],
])("Canvas at %s has the issuer %s and signs in at %s", (site, issuer, signIn) => {
  expect(canvas.endpoints(site)).toMatchObject({
    issuer,
    authorizationUrl: `${signIn}/api/lti/authorize_redirect`,
    tokenUrl: `${signIn}/login/oauth2/token`,
  });
});

test.each([
  [{ moodle_group_ids: "$Moodle.Person.userGroupIds", canvas_section_restricted: "$Canvas.x" }, {}],
  [{ moodle_group_ids: "" }, { groups: [] }],
  [
    {
      canvas_section_ids: "4, 9",
      canvas_section_names: '["A, B","A, B","C"]',
      canvas_section_restricted: true,
    },
    {
      sections: [
        { externalId: "4", name: "A, B" },
        { externalId: "9", name: "C" },
      ],
      limitedToSections: true,
    },
  ],
  [
    {
      canvas_section_ids: 4,
      canvas_section_names: '["Old","New"]',
      canvas_section_restricted: "false",
    },
    { sections: [{ externalId: "4" }], limitedToSections: false },
  ],
  [{ canvas_section_ids: "4", canvas_section_names: "[" }, { sections: [{ externalId: "4" }] }],
])("the variables %j say %j of a person's groups", (custom, belonging) => {
  expect(launchWith({ [CLAIM.custom]: custom }).belonging).toEqual(belonging);
});
