import { expect, test } from "vitest";
import { AddressPolicy, isHostRule } from "../../lti/address-policy.js";

// These only judge addresses. Nothing here is looked up or connected to.
const allows = (rules: string[], address: string, protocol = "https:") =>
  new AddressPolicy(rules).allows({ protocol, hostname: "lms.example.edu" }, address);

test.each([
  ...["127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.0.1", "100.64.0.1"],
  ...[
    "0.0.0.0",
    "224.0.0.1",
    "::1",
    "::",
    "fd00::1",
    "fe80::1",
    "::ffff:10.0.0.1",
    "64:ff9b::a00:1",
  ],
])("%s is refused by default", (address) => {
  expect(allows([], address)).toBe(false);
});

test.each(["11.1.2.3", "2a00:1:2::3"])("%s is allowed, over HTTPS only", (address) => {
  expect(allows([], address)).toBe(true);
  expect(allows([], address, "http:")).toBe(false);
});

test.each([
  ["LMS.example.edu", "10.1.2.3", true],
  ["example.edu", "10.1.2.3", false],
  ["10.1.2.3", "::ffff:10.1.2.3", true],
  ["10.1.2.3", "10.1.2.4", false],
  ["10.0.0.0/8", "10.1.2.3", true],
  ["10.0.0.0/8", "192.168.1.1", false],
  ["10.0.0.0/8", "fd00::1", false],
  ["fd00::/8", "fd00::1", true],
])("the rule %s lets %s through: %s", (rule, address, expected) => {
  expect(allows([rule], address, "http:")).toBe(expected);
});

test.each(["https://2130706433/", "https://0x7f.1/", "https://[::ffff:127.0.0.1]/", "file:///x"])(
  "%s is refused however it is spelt",
  (url) => {
    expect(() => new AddressPolicy([]).checkUrl(new URL(url))).toThrow(
      /not a public HTTPS address/,
    );
  },
);

test("a rule is a host, an address or a range, and not a URL", () => {
  expect(["moodle", "lms.example.edu", "::1", "10.0.0.0/8"].every(isHostRule)).toBe(true);
  expect(["https://lms.example.edu", "moodle:8080", "10.0.0.0/33", "*"].some(isHostRule)).toBe(
    false,
  );
});
