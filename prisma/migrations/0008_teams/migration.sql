-- CreateEnum
CREATE TYPE "GroupKind" AS ENUM ('SECTION', 'GROUP');

-- CreateEnum
CREATE TYPE "Absence" AS ENUM ('ZERO', 'EXCUSED');

-- A restore migrates and loads its rows in one transaction, in which a value from ADD VALUE cannot be used.
ALTER TYPE "SubmissionState" RENAME TO "SubmissionState_old";
CREATE TYPE "SubmissionState" AS ENUM ('RECEIVED', 'WAITING', 'HELD', 'GRADED', 'WITHDRAWN', 'EXCUSED');
ALTER TABLE "Submission" ALTER COLUMN "state" DROP DEFAULT,
ALTER COLUMN "state" TYPE "SubmissionState" USING "state"::text::"SubmissionState",
ALTER COLUMN "state" SET DEFAULT 'RECEIVED';
DROP TYPE "SubmissionState_old";

-- AlterTable
ALTER TABLE "Assignment" ADD COLUMN     "anonymousMarking" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "postsManually" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Enrolment" ADD COLUMN     "limitedByLms" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "limitedTo" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "listedRole" "Role",
ADD COLUMN     "namedAssistant" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Session" ADD COLUMN     "lacksGroups" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Submission" ADD COLUMN     "absence" "Absence",
ADD COLUMN     "posted" BOOLEAN;

-- CreateTable
CREATE TABLE "Group" (
    "id" TEXT NOT NULL,
    "courseId" TEXT NOT NULL,
    "kind" "GroupKind" NOT NULL,
    "externalId" TEXT NOT NULL,
    "name" TEXT,
    "namedByLms" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Group_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "GroupMember" (
    "groupId" TEXT NOT NULL,
    "personId" TEXT NOT NULL,

    CONSTRAINT "GroupMember_pkey" PRIMARY KEY ("groupId","personId")
);

-- CreateTable
CREATE TABLE "Allocation" (
    "assignmentId" TEXT NOT NULL,
    "markerId" TEXT NOT NULL,
    "questionIds" TEXT[],
    "groupIds" TEXT[],

    CONSTRAINT "Allocation_pkey" PRIMARY KEY ("assignmentId","markerId")
);

-- CreateTable
CREATE TABLE "SecondMark" (
    "answerId" TEXT NOT NULL,
    "markedBy" TEXT,
    "markedAt" TIMESTAMPTZ(3),
    "versionId" TEXT,
    "score" DOUBLE PRECISION,
    "itemScores" JSONB,
    "comment" TEXT,
    "annotations" JSONB NOT NULL DEFAULT '[]',
    "firstMarkId" TEXT,
    "settledAt" TIMESTAMPTZ(3),

    CONSTRAINT "SecondMark_pkey" PRIMARY KEY ("answerId")
);

-- CreateTable
CREATE TABLE "Posting" (
    "id" TEXT NOT NULL,
    "assignmentId" TEXT NOT NULL,
    "posts" BOOLEAN NOT NULL,
    "groupId" TEXT,
    "submissionIds" TEXT[],
    "at" TIMESTAMPTZ(3) NOT NULL,
    "requestedBy" TEXT NOT NULL,

    CONSTRAINT "Posting_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Group_courseId_kind_externalId_key" ON "Group"("courseId", "kind", "externalId");

-- CreateIndex
CREATE INDEX "GroupMember_personId_idx" ON "GroupMember"("personId");

-- CreateIndex
CREATE INDEX "Allocation_markerId_idx" ON "Allocation"("markerId");

-- CreateIndex
CREATE INDEX "SecondMark_versionId_idx" ON "SecondMark"("versionId");

-- CreateIndex
CREATE INDEX "SecondMark_firstMarkId_idx" ON "SecondMark"("firstMarkId");

-- CreateIndex
CREATE INDEX "Posting_assignmentId_idx" ON "Posting"("assignmentId");

-- CreateIndex
CREATE INDEX "Posting_at_idx" ON "Posting"("at");

-- AddForeignKey
ALTER TABLE "Group" ADD CONSTRAINT "Group_courseId_fkey" FOREIGN KEY ("courseId") REFERENCES "Course"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GroupMember" ADD CONSTRAINT "GroupMember_groupId_fkey" FOREIGN KEY ("groupId") REFERENCES "Group"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GroupMember" ADD CONSTRAINT "GroupMember_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Allocation" ADD CONSTRAINT "Allocation_assignmentId_fkey" FOREIGN KEY ("assignmentId") REFERENCES "Assignment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Allocation" ADD CONSTRAINT "Allocation_markerId_fkey" FOREIGN KEY ("markerId") REFERENCES "Person"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SecondMark" ADD CONSTRAINT "SecondMark_answerId_fkey" FOREIGN KEY ("answerId") REFERENCES "Answer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SecondMark" ADD CONSTRAINT "SecondMark_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "QuestionVersion"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SecondMark" ADD CONSTRAINT "SecondMark_firstMarkId_fkey" FOREIGN KEY ("firstMarkId") REFERENCES "Mark"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Posting" ADD CONSTRAINT "Posting_assignmentId_fkey" FOREIGN KEY ("assignmentId") REFERENCES "Assignment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Posting" ADD CONSTRAINT "Posting_groupId_fkey" FOREIGN KEY ("groupId") REFERENCES "Group"("id") ON DELETE CASCADE ON UPDATE CASCADE;
