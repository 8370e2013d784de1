-- DropIndex
DROP INDEX "JobChunk_finishedAt_first_idx";

-- AlterTable
ALTER TABLE "Tenant" ADD COLUMN "quotaMb" INTEGER;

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
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "JobChunk_finishedAt_jobId_first_idx" ON "JobChunk"("finishedAt", "jobId", "first");

-- A server requires keys once one has been made.
INSERT INTO "Flag" ("name") SELECT 'key made' FROM "ApiKey" LIMIT 1;
