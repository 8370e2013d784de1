-- Measurement ids counted from 1 in each library, and become unique within a tenant. The library with the highest
-- id keeps its own. The others move above it, so that an old id never names another row of its library.
CREATE TABLE "_MovedIds" AS
SELECT "id" AS "libraryId", "tenantId", "lastId",
  SUM("lastId") OVER (PARTITION BY "tenantId" ORDER BY "lastId" DESC, "id") - "lastId" AS "shift"
FROM "Library";
UPDATE "LibraryMeasurement" SET "id" = "id" + moved."shift", "record" = "record" + moved."shift"
FROM "_MovedIds" AS moved
WHERE moved."libraryId" = "LibraryMeasurement"."libraryId" AND moved."shift" > 0;

-- DropForeignKey
ALTER TABLE "PredictionAlias" DROP CONSTRAINT "PredictionAlias_tenantId_inchiKey_fkey";

-- DropIndex
DROP INDEX "JobChunk_finishedAt_first_idx";

-- AlterTable
ALTER TABLE "Prediction" DROP CONSTRAINT "Prediction_pkey",
ADD COLUMN     "parentDigest" TEXT NOT NULL DEFAULT '',
ADD CONSTRAINT "Prediction_pkey" PRIMARY KEY ("tenantId", "inchiKey", "parentDigest");

-- AlterTable
ALTER TABLE "DatasetMeasurement" ADD COLUMN     "pH" DOUBLE PRECISION,
ADD COLUMN     "property" TEXT NOT NULL DEFAULT 'pKa',
ALTER COLUMN "fromCharge" DROP NOT NULL;

-- AlterTable
ALTER TABLE "Job" ADD COLUMN     "firstTurn" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "modelVersion" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "stride" INTEGER NOT NULL DEFAULT 1;

-- AlterTable
ALTER TABLE "Library" DROP COLUMN "lastId";

-- AlterTable
ALTER TABLE "LibraryMeasurement" ADD COLUMN     "batch" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "ionicStrength" DOUBLE PRECISION,
ADD COLUMN     "pH" DOUBLE PRECISION,
ADD COLUMN     "property" TEXT NOT NULL DEFAULT 'pKa',
ADD COLUMN     "smiles" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "temperature" DOUBLE PRECISION;

-- AlterTable
ALTER TABLE "Tenant" ADD COLUMN     "lastMeasurementId" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "quotaMb" INTEGER;

-- CreateTable
CREATE TABLE "JobLibraryPage" (
    "jobId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "content" TEXT NOT NULL,

    CONSTRAINT "JobLibraryPage_pkey" PRIMARY KEY ("jobId","position")
);

-- CreateTable
CREATE TABLE "Flag" (
    "name" TEXT NOT NULL,

    CONSTRAINT "Flag_pkey" PRIMARY KEY ("name")
);

-- CreateIndex
CREATE INDEX "Prediction_tenantId_storedAt_idx" ON "Prediction"("tenantId", "storedAt");

-- CreateIndex
CREATE INDEX "JobChunk_finishedAt_jobId_first_idx" ON "JobChunk"("finishedAt", "jobId", "first");

-- AddForeignKey
ALTER TABLE "PredictionAlias" ADD CONSTRAINT "PredictionAlias_tenantId_fkey" FOREIGN KEY ("tenantId") REFERENCES "Tenant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "JobLibraryPage" ADD CONSTRAINT "JobLibraryPage_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A server requires keys once one has been made.
INSERT INTO "Flag" ("name") SELECT 'key made' FROM "ApiKey" LIMIT 1;

UPDATE "Tenant" SET "lastMeasurementId" =
  (SELECT COALESCE(SUM("lastId"), 0) FROM "_MovedIds" WHERE "tenantId" = "Tenant"."id");
DROP TABLE "_MovedIds";
