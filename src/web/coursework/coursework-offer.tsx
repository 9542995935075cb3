import { useChange } from "../api/queries.js";
import { AddCourseworkLinkDocument } from "../generated/graphql.js";
import { DeepLinkForm } from "../setup/deep-link-form.js";
import { Button } from "../ui/button.js";
import { ErrorNotice } from "../ui/notice.js";

/** The other use of a new link. */
export function CourseworkOffer() {
  const { mutate, data, error, isPending } = useChange(AddCourseworkLinkDocument);
  const link = data?.addCourseworkLink;
  return (
    <section className="panel stack tight" aria-label="Work that is already in the course">
      <div className="row spread">
        <p>Is the assignment or quiz already in your course, or in a file?</p>
        <Button disabled={isPending || Boolean(link)} onClick={() => mutate({})}>
          Mark existing work
        </Button>
      </div>
      <ErrorNotice error={error} />
      {link && <DeepLinkForm link={link} />}
    </section>
  );
}
