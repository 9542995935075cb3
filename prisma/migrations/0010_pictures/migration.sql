-- CreateTable
CREATE TABLE "Picture" (
    "id" TEXT NOT NULL,
    "tenantId" TEXT NOT NULL,
    "courseIds" TEXT[],
    "uploadedBy" TEXT NOT NULL,
    "mediaType" TEXT NOT NULL,
    "bytes" BYTEA NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "keptUntil" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Picture_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Picture_tenantId_uploadedBy_idx" ON "Picture"("tenantId", "uploadedBy");

-- CreateIndex
CREATE INDEX "Picture_keptUntil_idx" ON "Picture"("keptUntil");

-- AddForeignKey
ALTER TABLE "Picture" ADD CONSTRAINT "Picture_tenantId_fkey" FOREIGN KEY ("tenantId") REFERENCES "Tenant"("id") ON DELETE CASCADE ON UPDATE CASCADE;
