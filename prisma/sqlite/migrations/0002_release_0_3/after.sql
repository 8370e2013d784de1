
-- A server requires keys once one has been made.
INSERT INTO "Flag" ("name") SELECT 'key made' FROM "ApiKey" LIMIT 1;

UPDATE "Tenant" SET "lastMeasurementId" =
  (SELECT COALESCE(SUM("lastId"), 0) FROM "_MovedIds" WHERE "tenantId" = "Tenant"."id");
DROP TABLE "_MovedIds";
