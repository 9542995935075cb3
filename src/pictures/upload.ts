import { randomBytes } from "node:crypto";
import { GIF } from "image-size/types/gif";
import { JPG } from "image-size/types/jpg";
import { PNG } from "image-size/types/png";
import { WEBP } from "image-size/types/webp";
import type { Principal } from "../access/principal.js";
import { AppError } from "../runtime/errors.js";
import { checkLimit } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";

/** No SVG, which can hold a script. */
const FORMATS = { "image/png": PNG, "image/jpeg": JPG, "image/gif": GIF, "image/webp": WEBP };

/** A form that has not been saved yet may name it. */
const UNUSED_KEPT_MS = 14 * 24 * 60 * 60 * 1000;

function measure(file: Uint8Array) {
  // image-size reads past the end of a view, so it gets memory that holds the file alone.
  const bytes = Buffer.from(new Uint8Array(file).buffer);
  for (const [mediaType, format] of Object.entries(FORMATS)) {
    try {
      if (!format.validate(bytes)) continue;
      const { width, height } = format.calculate(bytes);
      if (width > 0 && height > 0) return { mediaType, pixels: width * height };
    } catch {
      // It is damaged, or too short to be in this format.
    }
  }
  throw new AppError(
    "INVALID_INPUT",
    "This file is not a PNG, JPEG, GIF or WebP picture, or it is damaged. Save it as one of those.",
  );
}

export function uploadPicture(
  app: Needs<"db" | "now">,
  { id: uploadedBy, tenantId, courseId }: Principal,
  bytes: Uint8Array<ArrayBuffer>,
) {
  checkLimit("pictureBytes", bytes.length, "bytes in a picture");
  const { mediaType, pixels } = measure(bytes);
  // A small file can unpack to more than a student's phone can hold.
  checkLimit("picturePixels", pixels, "pixels in a picture");
  const createdAt = app.now();
  return app.db.picture.create({
    data: {
      ...{ id: randomBytes(16).toString("hex"), mediaType, bytes, createdAt },
      ...{ tenantId, uploadedBy, courseIds: courseId === null ? [] : [courseId] },
      keptUntil: new Date(createdAt.getTime() + UNUSED_KEPT_MS),
    },
  });
}
