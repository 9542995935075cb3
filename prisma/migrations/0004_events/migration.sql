-- CreateEnum
CREATE TYPE "EventType" AS ENUM ('GRADE_RELEASED', 'GRADE_CHANGED', 'GRADE_WITHDRAWN', 'COUNTED_ATTEMPT_CHANGED', 'APPEAL_OPENED', 'APPEAL_RESOLVED', 'APPEAL_REOPENED', 'MODEL_CREATED', 'ASSIGNMENT_DELETED');

-- A value from ADD VALUE cannot be used until its transaction commits, and a restore migrates and
-- loads its rows in one. So the type is made anew.
ALTER TYPE "KeyScope" RENAME TO "KeyScope_old";
CREATE TYPE "KeyScope" AS ENUM ('READ', 'SCORE', 'MANAGE', 'AUDIT');
ALTER TABLE "ApiKey" ALTER COLUMN "scopes" TYPE "KeyScope"[] USING "scopes"::text[]::"KeyScope"[];
DROP TYPE "KeyScope_old";

-- DropIndex
DROP INDEX "AuditEvent_tenantId_idx";

-- AlterTable
ALTER TABLE "AuditEvent" ALTER COLUMN "tenantId" DROP NOT NULL;

-- AlterTable
ALTER TABLE "Example" ADD COLUMN     "outsideId" TEXT;

-- AlterTable
ALTER TABLE "Tenant" ADD COLUMN     "judgeAllowed" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "leastConfidence" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "requiresPerson" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "Event" (
    "id" TEXT NOT NULL,
    "tenantId" TEXT NOT NULL,
    "position" BIGINT,
    "type" "EventType" NOT NULL,
    "courseId" TEXT,
    "assignmentId" TEXT NOT NULL,
    "submissionId" TEXT,
    "gradeId" TEXT,
    "points" DOUBLE PRECISION,
    "maxPoints" DOUBLE PRECISION,
    "previousPoints" DOUBLE PRECISION,
    "previousMaxPoints" DOUBLE PRECISION,
    "countedPoints" DOUBLE PRECISION,
    "appealId" TEXT,
    "modelId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Feed" (
    "tenantId" TEXT NOT NULL,
    "position" BIGINT NOT NULL,

    CONSTRAINT "Feed_pkey" PRIMARY KEY ("tenantId")
);

-- CreateTable
CREATE TABLE "Webhook" (
    "id" TEXT NOT NULL,
    "keyId" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "types" "EventType"[],
    "secretHash" TEXT NOT NULL,
    "position" BIGINT NOT NULL,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "nextAttemptAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Webhook_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "WebhookAttempt" (
    "id" TEXT NOT NULL,
    "webhookId" TEXT NOT NULL,
    "eventId" TEXT NOT NULL,
    "status" INTEGER,
    "cause" TEXT,
    "message" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "WebhookAttempt_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Event_courseId_position_idx" ON "Event"("courseId", "position");

-- CreateIndex
CREATE INDEX "Event_submissionId_idx" ON "Event"("submissionId");

-- CreateIndex
CREATE INDEX "Event_modelId_idx" ON "Event"("modelId");

-- CreateIndex
CREATE UNIQUE INDEX "Event_tenantId_position_key" ON "Event"("tenantId", "position");

-- CreateIndex
CREATE INDEX "Webhook_keyId_idx" ON "Webhook"("keyId");

-- CreateIndex
CREATE INDEX "WebhookAttempt_webhookId_id_idx" ON "WebhookAttempt"("webhookId", "id");

-- CreateIndex
CREATE INDEX "WebhookAttempt_createdAt_idx" ON "WebhookAttempt"("createdAt");

-- CreateIndex
CREATE INDEX "AuditEvent_tenantId_id_idx" ON "AuditEvent"("tenantId", "id");

-- CreateIndex
CREATE INDEX "AuditEvent_action_id_idx" ON "AuditEvent"("action", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Example_questionId_outsideId_key" ON "Example"("questionId", "outsideId");

-- AddForeignKey
ALTER TABLE "Event" ADD CONSTRAINT "Event_tenantId_fkey" FOREIGN KEY ("tenantId") REFERENCES "Tenant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Event" ADD CONSTRAINT "Event_submissionId_fkey" FOREIGN KEY ("submissionId") REFERENCES "Submission"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Event" ADD CONSTRAINT "Event_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "ModelVersion"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Feed" ADD CONSTRAINT "Feed_tenantId_fkey" FOREIGN KEY ("tenantId") REFERENCES "Tenant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Webhook" ADD CONSTRAINT "Webhook_keyId_fkey" FOREIGN KEY ("keyId") REFERENCES "ApiKey"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WebhookAttempt" ADD CONSTRAINT "WebhookAttempt_webhookId_fkey" FOREIGN KEY ("webhookId") REFERENCES "Webhook"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- The feed opens with each grade that stands, so that reading it from the start gives them all.
INSERT INTO "Event" (id, "tenantId", position, type, "courseId", "assignmentId", "submissionId",
    "gradeId", points, "maxPoints", "countedPoints", "createdAt")
SELECT g.id, a."tenantId", row_number() OVER (PARTITION BY a."tenantId" ORDER BY g."releasedAt", g.id),
    'GRADE_RELEASED', a."courseId", a.id, s.id, g.id, g.points, g."maxPoints",
    (SELECT c.points FROM "Submission" o JOIN "Grade" c ON c.id = o."countedGradeId"
        WHERE (o."assignmentId", o."studentId") = (s."assignmentId", s."studentId") LIMIT 1),
    g."releasedAt"
FROM "Submission" s JOIN "Grade" g ON g.id = s."gradeId" JOIN "Assignment" a ON a.id = s."assignmentId";

INSERT INTO "Feed" ("tenantId", position) SELECT "tenantId", max(position) FROM "Event" GROUP BY 1;

-- Numbers events in the order of their commits. src/events/feed.ts says why.
CREATE FUNCTION comarker_number_event() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    WITH turn AS (
        INSERT INTO "Feed" AS f ("tenantId", position)
        SELECT "tenantId", (extract(epoch FROM clock_timestamp()) * 1000000)::bigint
        FROM "Event" WHERE id = NEW.id
        ON CONFLICT ("tenantId") DO UPDATE SET position = greatest(f.position + 1, EXCLUDED.position)
        RETURNING position)
    UPDATE "Event" SET position = turn.position FROM turn WHERE id = NEW.id;
    RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER numbered AFTER INSERT ON "Event" DEFERRABLE INITIALLY DEFERRED
FOR EACH ROW WHEN (NEW.position IS NULL) EXECUTE FUNCTION comarker_number_event();
