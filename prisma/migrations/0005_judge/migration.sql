-- Made anew, since a restore could not use a value from ADD VALUE in the same transaction.
ALTER TYPE "PinLoss" RENAME TO "PinLoss_old";
CREATE TYPE "PinLoss" AS ENUM ('EDITED', 'TEXT_REMOVED', 'JUDGE_CHANGED');
ALTER TABLE "Question" ALTER COLUMN "lostPinCause" TYPE "PinLoss" USING "lostPinCause"::text::"PinLoss";
DROP TYPE "PinLoss_old";

-- AlterTable
ALTER TABLE "ModelFile" ADD COLUMN     "briefing" JSONB;

-- AlterTable
ALTER TABLE "ModelVersion" ADD COLUMN     "judge" TEXT;

-- AlterTable
ALTER TABLE "Question" ADD COLUMN     "judgeBacklog" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "judgeProblem" TEXT,
ADD COLUMN     "sendsDrafts" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "QuestionVersion" ADD COLUMN     "guidance" TEXT;

-- CreateTable
CREATE TABLE "JudgeUsage" (
    "tenantId" TEXT NOT NULL,
    "courseId" TEXT NOT NULL,
    "month" TEXT NOT NULL,
    "calls" INTEGER NOT NULL DEFAULT 0,
    "promptTokens" BIGINT NOT NULL DEFAULT 0,
    "replyTokens" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "JudgeUsage_pkey" PRIMARY KEY ("tenantId","courseId","month")
);

-- AddForeignKey
ALTER TABLE "JudgeUsage" ADD CONSTRAINT "JudgeUsage_tenantId_fkey" FOREIGN KEY ("tenantId") REFERENCES "Tenant"("id") ON DELETE CASCADE ON UPDATE CASCADE;
