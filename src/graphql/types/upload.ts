import { Ctx, Field, FieldResolver, ID, ObjectType, Resolver, Root } from "type-graphql";
import { describeUnread, type UnreadPart } from "../../files/unread.js";
import type * as rows from "../../runtime/db/generated/client.js";
import type { Context } from "../context.js";
import { costing, doc, optional } from "../describe.js";
import { Allow } from "../rules.js";

@ObjectType(doc("A file that an answer was read from."))
@Resolver(() => Upload)
@Allow("VIEW")
export class Upload {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @Field(
    () => String,
    doc("Its name, which may hold the student's. Anonymous marking replaces it."),
  )
  name!: string;

  @FieldResolver(() => String, optional("What it shows that its text lacks, as a sentence."))
  unread(@Root() { unread, problem }: rows.Upload) {
    return problem ?? describeUnread(unread as UnreadPart[]);
  }

  @FieldResolver(() => String, { ...doc("Its bytes."), ...costing(50_000) })
  @Allow("READ_WORK")
  async base64(@Root() { id }: rows.Upload, @Ctx() { app }: Context) {
    const { bytes } = await app.db.upload.findUniqueOrThrow({ where: { id } });
    return Buffer.from(bytes).toString("base64");
  }
}

@ObjectType(doc("A file that has been stored, and what was read from it."))
@Allow("SUBMIT")
export class UploadedAnswer {
  @Field(() => Upload, doc("Give its id with the draft or the answer, or it is deleted in time."))
  upload!: Upload;

  @Field(() => String, doc("What a person sees on its pages."))
  text!: string;
}
