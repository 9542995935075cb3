import { Arg, Ctx, ID, Mutation, Query, Resolver } from "type-graphql";
import { findPicture } from "../../pictures/lookup.js";
import { uploadPicture } from "../../pictures/upload.js";
import type { Context } from "../context.js";
import { costing, doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { Picture } from "../types/picture.js";
import { bytesOf } from "./files.js";

@Resolver()
export class PictureOperations {
  @Query(() => Picture, {
    ...optional("A picture that the caller added, or that is in a text which they may read."),
    ...costing(50_000),
  })
  @Allow("VIEW")
  picture(
    @Ctx() { app, principal }: Context,
    @Arg("id", () => ID, doc("What follows `picture:` in the text.")) id: string,
  ) {
    return findPicture(app, principal, id);
  }

  @Mutation(() => Picture, {
    ...doc(
      "Stores a picture. It is deleted after 14 days, unless a question or a comment shows it.",
    ),
    ...costing(250_000),
  })
  @Allow("AUTHOR", "MARK")
  uploadPicture(
    @Ctx() { app, principal }: Context,
    @Arg("base64", () => String, doc("A PNG, JPEG, GIF or WebP file of up to 2 MiB."))
    base64: string,
  ) {
    return uploadPicture(app, principal, bytesOf(base64));
  }
}
