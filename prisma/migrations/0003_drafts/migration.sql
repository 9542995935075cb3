-- AlterTable
ALTER TABLE "Answer" ADD COLUMN     "edit" INTEGER,
ADD COLUMN     "editor" TEXT;
