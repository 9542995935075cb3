-- CreateEnum
CREATE TYPE "ActivityKind" AS ENUM ('ASSIGNMENT', 'QUIZ');

-- CreateEnum
CREATE TYPE "PlacementKind" AS ENUM ('LINK', 'COURSEWORK', 'ACTIVITY');

-- A restore migrates and loads its rows in one transaction, in which a value from ADD VALUE cannot be used.
ALTER TYPE "Source" RENAME TO "Source_old";
CREATE TYPE "Source" AS ENUM ('PAGE', 'API', 'LMS', 'FILE');
ALTER TABLE "Submission" ALTER COLUMN "source" TYPE "Source" USING "source"::text::"Source";
DROP TYPE "Source_old";

-- AlterTable
ALTER TABLE "Assignment" ADD COLUMN     "sheet" JSONB;

-- AlterTable
ALTER TABLE "Placement" ADD COLUMN     "kind" "PlacementKind" NOT NULL DEFAULT 'LINK';

-- AlterTable
ALTER TABLE "Session" ADD COLUMN     "isLimited" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "openedAssignmentId" TEXT,
ADD COLUMN     "studentIds" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "Submission" ADD COLUMN     "origin" JSONB,
ADD COLUMN     "replaced" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Upload" ADD COLUMN     "problem" TEXT;

-- CreateTable
CREATE TABLE "ApiConnection" (
    "tenantId" TEXT NOT NULL,
    "site" TEXT NOT NULL,
    "clientId" TEXT,
    "sealedSecret" TEXT NOT NULL,

    CONSTRAINT "ApiConnection_pkey" PRIMARY KEY ("tenantId")
);

-- CreateTable
CREATE TABLE "Consent" (
    "personId" TEXT NOT NULL,
    "sealedRefreshToken" TEXT NOT NULL,
    "sealedAccessToken" TEXT NOT NULL,
    "givenAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Consent_pkey" PRIMARY KEY ("personId")
);

-- CreateTable
CREATE TABLE "Activity" (
    "assignmentId" TEXT NOT NULL,
    "courseId" TEXT NOT NULL,
    "kind" "ActivityKind" NOT NULL,
    "outsideId" TEXT NOT NULL,
    "actorId" TEXT NOT NULL,
    "takesMarks" BOOLEAN NOT NULL,
    "pairing" JSONB NOT NULL,
    "notes" TEXT[],
    "isAnonymous" BOOLEAN NOT NULL,
    "isOutdated" BOOLEAN NOT NULL DEFAULT false,
    "readUpTo" TIMESTAMPTZ(3),
    "wholeWantedAt" TIMESTAMPTZ(3) NOT NULL,
    "wholeReadAt" TIMESTAMPTZ(3),
    "checkedAt" TIMESTAMPTZ(3),
    "nextCheckAt" TIMESTAMPTZ(3) NOT NULL,
    "activeAt" TIMESTAMPTZ(3) NOT NULL,
    "found" INTEGER NOT NULL DEFAULT 0,
    "remaining" INTEGER NOT NULL DEFAULT 0,
    "problem" TEXT,
    "problemDetail" TEXT,

    CONSTRAINT "Activity_pkey" PRIMARY KEY ("assignmentId")
);

-- CreateTable
CREATE TABLE "Receipt" (
    "assignmentId" TEXT NOT NULL,
    "digest" TEXT NOT NULL,

    CONSTRAINT "Receipt_pkey" PRIMARY KEY ("assignmentId","digest")
);

-- CreateIndex
CREATE INDEX "Activity_nextCheckAt_idx" ON "Activity"("nextCheckAt");

-- CreateIndex
CREATE UNIQUE INDEX "Activity_courseId_kind_outsideId_key" ON "Activity"("courseId", "kind", "outsideId");

-- AddForeignKey
ALTER TABLE "ApiConnection" ADD CONSTRAINT "ApiConnection_tenantId_fkey" FOREIGN KEY ("tenantId") REFERENCES "Platform"("tenantId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Consent" ADD CONSTRAINT "Consent_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Activity" ADD CONSTRAINT "Activity_assignmentId_fkey" FOREIGN KEY ("assignmentId") REFERENCES "Assignment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Receipt" ADD CONSTRAINT "Receipt_assignmentId_fkey" FOREIGN KEY ("assignmentId") REFERENCES "Activity"("assignmentId") ON DELETE CASCADE ON UPDATE CASCADE;
