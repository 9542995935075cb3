-- AlterTable
ALTER TABLE "Answer" ADD COLUMN     "referredAt" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "Mark" ADD COLUMN     "amendedAt" TIMESTAMPTZ(3),
ADD COLUMN     "amendedBy" TEXT,
ADD COLUMN     "annotations" JSONB NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "Prediction" ADD COLUMN "points" JSONB NOT NULL DEFAULT '{}';
UPDATE "Prediction" p SET points = (
  SELECT coalesce(jsonb_object_agg(item->>'id', (item->>'id' <> ALL (p.missed))::int), '{}')
  FROM jsonb_array_elements(v.items) item WHERE item->>'kind' = 'point')
FROM "QuestionVersion" v WHERE v.id = p."versionId" AND v.items @> '[{"kind": "point"}]';
ALTER TABLE "Prediction" DROP COLUMN "missed";

-- CreateTable
CREATE TABLE "PrivateNote" (
    "id" TEXT NOT NULL,
    "answerId" TEXT NOT NULL,
    "writtenBy" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "PrivateNote_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "PrivateNote_answerId_idx" ON "PrivateNote"("answerId");

-- AddForeignKey
ALTER TABLE "PrivateNote" ADD CONSTRAINT "PrivateNote_answerId_fkey" FOREIGN KEY ("answerId") REFERENCES "Answer"("id") ON DELETE CASCADE ON UPDATE CASCADE;
