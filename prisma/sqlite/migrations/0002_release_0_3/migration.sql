-- Measurement ids counted from 1 in each library, and become unique within a tenant. The library with the highest
-- id keeps its own. The others move above it, so that an old id never names another row of its library.
CREATE TABLE "_MovedIds" AS
SELECT "id" AS "libraryId", "tenantId", "lastId",
  SUM("lastId") OVER (PARTITION BY "tenantId" ORDER BY "lastId" DESC, "id") - "lastId" AS "shift"
FROM "Library";
UPDATE "LibraryMeasurement" SET "id" = "id" + moved."shift", "record" = "record" + moved."shift"
FROM "_MovedIds" AS moved
WHERE moved."libraryId" = "LibraryMeasurement"."libraryId" AND moved."shift" > 0;

-- DropIndex
DROP INDEX "JobChunk_finishedAt_first_idx";

-- CreateTable
CREATE TABLE "JobLibraryPage" (
    "jobId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "content" TEXT NOT NULL,

    PRIMARY KEY ("jobId", "position"),
    CONSTRAINT "JobLibraryPage_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Flag" (
    "name" TEXT NOT NULL PRIMARY KEY
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Prediction" (
    "tenantId" TEXT NOT NULL,
    "inchiKey" TEXT NOT NULL,
    "parentDigest" TEXT NOT NULL DEFAULT '',
    "smiles" TEXT NOT NULL,
    "modelVersion" TEXT NOT NULL,
    "storedAt" DATETIME NOT NULL,
    "payload" TEXT NOT NULL,

    PRIMARY KEY ("tenantId", "inchiKey", "parentDigest"),
    CONSTRAINT "Prediction_tenantId_fkey" FOREIGN KEY ("tenantId") REFERENCES "Tenant" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Prediction" ("inchiKey", "modelVersion", "payload", "smiles", "storedAt", "tenantId") SELECT "inchiKey", "modelVersion", "payload", "smiles", "storedAt", "tenantId" FROM "Prediction";
DROP TABLE "Prediction";
ALTER TABLE "new_Prediction" RENAME TO "Prediction";
CREATE INDEX "Prediction_tenantId_storedAt_idx" ON "Prediction"("tenantId", "storedAt");
CREATE TABLE "new_PredictionAlias" (
    "tenantId" TEXT NOT NULL,
    "aliasKey" TEXT NOT NULL,
    "inchiKey" TEXT NOT NULL,
    "drawing" TEXT,

    PRIMARY KEY ("tenantId", "aliasKey"),
    CONSTRAINT "PredictionAlias_tenantId_fkey" FOREIGN KEY ("tenantId") REFERENCES "Tenant" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_PredictionAlias" ("aliasKey", "drawing", "inchiKey", "tenantId") SELECT "aliasKey", "drawing", "inchiKey", "tenantId" FROM "PredictionAlias";
DROP TABLE "PredictionAlias";
ALTER TABLE "new_PredictionAlias" RENAME TO "PredictionAlias";
CREATE INDEX "PredictionAlias_tenantId_inchiKey_idx" ON "PredictionAlias"("tenantId", "inchiKey");
CREATE TABLE "new_DatasetMeasurement" (
    "tenantId" TEXT NOT NULL,
    "datasetName" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "structure" TEXT NOT NULL,
    "property" TEXT NOT NULL DEFAULT 'pKa',
    "pKa" REAL NOT NULL,
    "pH" REAL,
    "fromCharge" INTEGER,

    PRIMARY KEY ("tenantId", "datasetName", "position"),
    CONSTRAINT "DatasetMeasurement_tenantId_datasetName_fkey" FOREIGN KEY ("tenantId", "datasetName") REFERENCES "Dataset" ("tenantId", "name") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_DatasetMeasurement" ("datasetName", "fromCharge", "name", "pKa", "position", "structure", "tenantId") SELECT "datasetName", "fromCharge", "name", "pKa", "position", "structure", "tenantId" FROM "DatasetMeasurement";
DROP TABLE "DatasetMeasurement";
ALTER TABLE "new_DatasetMeasurement" RENAME TO "DatasetMeasurement";
CREATE TABLE "new_Job" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "tenantId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "settings" TEXT NOT NULL,
    "total" INTEGER,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "stoppedAt" DATETIME,
    "error" TEXT,
    "modelVersion" TEXT NOT NULL DEFAULT '',
    "firstTurn" INTEGER NOT NULL DEFAULT 0,
    "stride" INTEGER NOT NULL DEFAULT 1,
    CONSTRAINT "Job_tenantId_fkey" FOREIGN KEY ("tenantId") REFERENCES "Tenant" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Job" ("createdAt", "error", "id", "name", "settings", "stoppedAt", "tenantId", "total") SELECT "createdAt", "error", "id", "name", "settings", "stoppedAt", "tenantId", "total" FROM "Job";
DROP TABLE "Job";
ALTER TABLE "new_Job" RENAME TO "Job";
CREATE INDEX "Job_tenantId_createdAt_idx" ON "Job"("tenantId", "createdAt");
CREATE TABLE "new_Library" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "tenantId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "revision" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Library_tenantId_fkey" FOREIGN KEY ("tenantId") REFERENCES "Tenant" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Library" ("id", "name", "revision", "size", "tenantId", "updatedAt") SELECT "id", "name", "revision", "size", "tenantId", "updatedAt" FROM "Library";
DROP TABLE "Library";
ALTER TABLE "new_Library" RENAME TO "Library";
CREATE UNIQUE INDEX "Library_tenantId_name_key" ON "Library"("tenantId", "name");
CREATE TABLE "new_LibraryMeasurement" (
    "libraryId" TEXT NOT NULL,
    "id" INTEGER NOT NULL,
    "record" INTEGER NOT NULL,
    "batch" INTEGER NOT NULL DEFAULT 0,
    "name" TEXT NOT NULL,
    "structure" TEXT NOT NULL,
    "property" TEXT NOT NULL DEFAULT 'pKa',
    "pKa" REAL NOT NULL,
    "pH" REAL,
    "fromCharge" INTEGER,
    "atomIndex" INTEGER,
    "kind" TEXT,
    "temperature" REAL,
    "ionicStrength" REAL,
    "smiles" TEXT NOT NULL DEFAULT '',
    "inchiKey" TEXT NOT NULL,
    "profileVersion" TEXT NOT NULL,
    "profile" TEXT NOT NULL,

    PRIMARY KEY ("libraryId", "id"),
    CONSTRAINT "LibraryMeasurement_libraryId_fkey" FOREIGN KEY ("libraryId") REFERENCES "Library" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_LibraryMeasurement" ("atomIndex", "fromCharge", "id", "inchiKey", "kind", "libraryId", "name", "pKa", "profile", "profileVersion", "record", "structure") SELECT "atomIndex", "fromCharge", "id", "inchiKey", "kind", "libraryId", "name", "pKa", "profile", "profileVersion", "record", "structure" FROM "LibraryMeasurement";
DROP TABLE "LibraryMeasurement";
ALTER TABLE "new_LibraryMeasurement" RENAME TO "LibraryMeasurement";
CREATE INDEX "LibraryMeasurement_libraryId_inchiKey_idx" ON "LibraryMeasurement"("libraryId", "inchiKey");
CREATE TABLE "new_Tenant" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "quotaMb" INTEGER,
    "lastMeasurementId" INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "new_Tenant" ("createdAt", "id", "name") SELECT "createdAt", "id", "name" FROM "Tenant";
DROP TABLE "Tenant";
ALTER TABLE "new_Tenant" RENAME TO "Tenant";
CREATE UNIQUE INDEX "Tenant_name_key" ON "Tenant"("name");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "JobChunk_finishedAt_jobId_first_idx" ON "JobChunk"("finishedAt", "jobId", "first");

-- A server requires keys once one has been made.
INSERT INTO "Flag" ("name") SELECT 'key made' FROM "ApiKey" LIMIT 1;

UPDATE "Tenant" SET "lastMeasurementId" =
  (SELECT COALESCE(SUM("lastId"), 0) FROM "_MovedIds" WHERE "tenantId" = "Tenant"."id");
DROP TABLE "_MovedIds";
