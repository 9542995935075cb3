-- A restore could not use a value that its own transaction had added, so the type is made anew.
ALTER TYPE "PinLoss" RENAME TO "PinLoss_old";
CREATE TYPE "PinLoss" AS ENUM ('EDITED', 'TEXT_REMOVED', 'JUDGE_CHANGED', 'READER_ADDED');
ALTER TABLE "Question" ALTER COLUMN "lostPinCause" TYPE "PinLoss" USING "lostPinCause"::text::"PinLoss";
DROP TYPE "PinLoss_old";

-- AlterTable
ALTER TABLE "Answer" ADD COLUMN     "screened" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "QuestionVersion" ADD COLUMN     "language" TEXT NOT NULL DEFAULT 'en',
ADD COLUMN     "tolerance" DOUBLE PRECISION,
ADD COLUMN     "wrongIdeas" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "Session" ADD COLUMN     "locale" TEXT;

-- CreateTable
CREATE TABLE "Concern" (
    "answerId" TEXT NOT NULL,
    "passages" JSONB NOT NULL,
    "raisedAt" TIMESTAMPTZ(3) NOT NULL,
    "acknowledgedAt" TIMESTAMPTZ(3),
    "acknowledgedBy" TEXT,

    CONSTRAINT "Concern_pkey" PRIMARY KEY ("answerId")
);

-- CreateIndex
CREATE INDEX "Concern_acknowledgedAt_idx" ON "Concern"("acknowledgedAt");

-- CreateIndex
CREATE INDEX "Answer_screened_questionId_idx" ON "Answer"("screened", "questionId");

-- AddForeignKey
ALTER TABLE "Concern" ADD CONSTRAINT "Concern_answerId_fkey" FOREIGN KEY ("answerId") REFERENCES "Answer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Earlier work is not searched for concerns all at once. What still waits is, when it is scored again.
UPDATE "Answer" SET screened = true WHERE state <> 'RECEIVED';

-- No reader has checked these for a denial, so none becomes a new grade.
UPDATE "Prediction" SET outdated = true WHERE NOT outdated;
