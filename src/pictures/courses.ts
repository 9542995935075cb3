// A text shows a picture only in the picture's own courses, so an id that is pasted elsewhere opens nothing.
import { pictureIdsIn } from "../markup/pictures.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Assignment, Picture, Prisma } from "../runtime/db/generated/client.js";

type Origin = Pick<Picture, "tenantId" | "courseIds" | "uploadedBy">;

/** They include every course of whoever added it, who may paste a question from one into another. */
export function assignmentsShowing(picture: Origin): Prisma.AssignmentWhereInput {
  const { tenantId, courseIds, uploadedBy: personId } = picture;
  if (courseIds.length === 0) return { tenantId };
  const theirs = { course: { enrolments: { some: { personId } } } };
  return { tenantId, OR: [{ courseId: { in: courseIds } }, { courseId: null }, theirs] };
}

/** Lets the pictures that `copied` names follow it to another course. */
export async function sharePictures(
  tx: Transaction,
  copied: object,
  from: Assignment,
  { courseId }: Assignment,
): Promise<void> {
  const ids = pictureIdsIn(JSON.stringify(copied));
  if (courseId === null || ids.length === 0) return;
  const pictures = await tx.picture.findMany({
    where: {
      id: { in: ids },
      courseIds: { isEmpty: false },
      NOT: { courseIds: { has: courseId } },
    },
    omit: { bytes: true },
  });
  for (const picture of pictures) {
    const where = { id: from.id, ...assignmentsShowing(picture) };
    if ((await tx.assignment.count({ where })) === 0) continue;
    await tx.picture.updateMany({
      where: { id: picture.id },
      data: { courseIds: { push: courseId } },
    });
  }
}
