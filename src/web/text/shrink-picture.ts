import { MAX_PICTURE_BYTES } from "../../markup/pictures.js";

const LONGEST_SIDE = 2000;
const QUALITY = 0.85;

/**
 * A picture as it is to be sent. A photograph is always drawn anew, which turns it upright and leaves
 * behind its record of where it was taken. Anything else is, only if it is large.
 */
export async function shrinkPicture(file: File): Promise<File> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(
      `${file.name} is not a picture that can be used. Choose a PNG, JPEG, GIF or WebP file.`,
    );
  });
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const isKept = /^image\/(?:png|gif|webp)$/.test(file.type);
  if (isKept && scale === 1 && file.size <= MAX_PICTURE_BYTES) return file;

  const canvas = new OffscreenCanvas(
    Math.ceil(bitmap.width * scale),
    Math.ceil(bitmap.height * scale),
  );
  const context = canvas.getContext("2d");
  if (!context) return file;
  // What is transparent would be black in a JPEG.
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  const sharp = file.type === "image/jpeg" ? null : await canvas.convertToBlob();
  const blob =
    sharp && sharp.size <= MAX_PICTURE_BYTES
      ? sharp
      : await canvas.convertToBlob({ type: "image/jpeg", quality: QUALITY });
  return new File([blob], file.name, { type: blob.type });
}
