-- Measurement ids counted from 1 in each library, and become unique within a tenant. The library with the highest
-- id keeps its own. The others move above it, so that an old id never names another row of its library.
CREATE TABLE "_MovedIds" AS
SELECT "id" AS "libraryId", "tenantId", "lastId",
  SUM("lastId") OVER (PARTITION BY "tenantId" ORDER BY "lastId" DESC, "id") - "lastId" AS "shift"
FROM "Library";
UPDATE "LibraryMeasurement" SET "id" = "id" + moved."shift", "record" = "record" + moved."shift"
FROM "_MovedIds" AS moved
WHERE moved."libraryId" = "LibraryMeasurement"."libraryId" AND moved."shift" > 0;

