import { expect, test } from "vitest";
import { POOR } from "../support/school.js";
import { openCourse } from "../teams/course.js";
import { useCampus } from "./campus.js";

const campus = useCampus("moodle");

test("an instructor shares out a class, settles a second mark, previews a draft and posts it", async () => {
  const room = await openCourse(campus.school, campus.site(), { postsManually: true });
  const { teacher, activity, handIn, join, a, gradebook } = room;
  const open = ({ user }) => campus.open({ user, activity });
  const [ada, zed] = [await handIn("Ada", "Monday"), await handIn("Zed", "Tuesday", POOR)];
  const absent = await join("Noor", "Monday");
  const tam = await join("Tam", null, { role: "assistant" });
  const uma = await join("Uma", null, { role: "assistant" });
  await teacher.run(`mutation { refreshRoster(${a}) { id } }`);
  for (const { id } of [ada, zed]) await teacher.scored(id);
  const tab = await open(teacher);
  const dialog = tab.tool.getByRole("dialog");
  const finish = async (name) => {
    await tab.button(name, dialog).click();
    await dialog.waitFor({ state: "detached" });
  };

  await tab.goTo("Team");
  await tab.sees("Non-editing teacher", tab.row("Tam"));
  await tab.button("Rename", tab.row("Ada, Noor")).click();
  await tab.field("Name", dialog).fill("Monday");
  await finish("Save name");
  await tab.button("Change role", tab.row("Tam")).click();
  await tab.field("Assistant", dialog).check();
  await tab.field("Monday", dialog).check();
  await tab.inspect("team-role");
  await finish("Save role");
  await room.setStaff(teacher, uma, { assistant: true });
  await tab.button("Allocate", tab.row("Tam")).click();
  await tab.field("Monday", dialog).check();
  await finish("Save share");
  await tab.sees("0 marked, 1 left", tab.row("Tam"));

  const limited = await open(tam);
  await limited.sees("Your sections only");
  await limited.sees("1 of 2");
  expect(await limited.tool.getByText("Zed").count()).toBe(0);
  await limited.page.close();

  await tam.mark(ada.id, 4, { comment: "All there." });
  await tab.button("Draw a sample").click();
  await tab.sees("Drew 1 answer.");
  await teacher.mark(zed.id, 1);
  const second = await open(uma);
  await second.goTo("Marking");
  await second.sees("This is a second mark");
  expect(await second.tool.getByText("All there.").count()).toBe(0);
  await second.tool.getByRole("checkbox", { name: /The axis is tilted/ }).check();
  await second.tool.locator("textarea").first().fill("Say why.");
  await second.button("Save and next").click();
  await second.sees("Nothing left to mark");
  await second.page.close();
  await tab.button(/Ada: 4 and 2/).click();
  await tab.inspect("team");
  await tab.button("Take the second").click();
  await tab.sees("2 / 4 stands now");

  await tab.goTo("Overview");
  await tab.sees("2 drafts that students cannot see yet");
  await tab.field("Show").selectOption("Students who have not submitted");
  await tab.button("Zero or excusal", tab.row("Noor")).click();
  await tab.field("A zero", dialog).check();
  await tab.inspect("zero");
  await finish("Save");
  await tab.field("Show").selectOption("Drafts");
  await tab.field("Select Noor").check();
  await tab.inspect("drafts");
  await tab.button("Post 1 selected").click();
  await tab.button("Post now", dialog).click();
  await gradebook(absent, 0);
  await tab.button("Post 0 selected").waitFor();

  await tab.button("Ada").click();
  await tab.button("Preview the student’s page").click();
  const preview = tab.region("The student’s page");
  await tab.sees("Say why.", preview);
  await tab.inspect("preview");
  const promised = await preview.innerText();
  await tab.field("As it is now").check();
  await tab.sees("Waiting for your instructor", preview);
  await tab.button("The submission").click();
  await tab.button("Post").click();
  await tab.button("Post now", dialog).click();
  await gradebook(ada, 2);

  const student = await open(ada);
  await student.sees("Say why.");
  const shown = await student.tool.locator("main.page .narrow").first().innerText();
  const lines = (text) => text.split("\n").filter(Boolean);
  expect(lines(shown)).toEqual(["Quiz", ...lines(promised)]);
  await student.page.close();
  const zeroed = await open(absent);
  await zeroed.sees("Your instructor gave a zero");
  await zeroed.inspect("student-zero");
});
