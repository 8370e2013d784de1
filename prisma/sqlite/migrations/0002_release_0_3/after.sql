
-- A server requires keys once one has been made.
INSERT INTO "Flag" ("name") SELECT 'key made' FROM "ApiKey" LIMIT 1;
