-- AlterTable
ALTER TABLE "Tenant" ADD COLUMN "quotaMb" INTEGER;
