import { useMutation } from "@tanstack/react-query";
import { useState, type KeyboardEvent } from "react";
import { MAX_DESCRIPTION_LENGTH, pictureMarkup } from "../../markup/pictures.js";
import { encodeFile } from "../api/files.js";
import { request } from "../api/request.js";
import { UploadPictureDocument } from "../generated/graphql.js";
import { Button } from "../ui/button.js";
import { TextField } from "../ui/fields.js";
import { ErrorNotice } from "../ui/notice.js";
import { shrinkPicture } from "./shrink-picture.js";

interface Props {
  file: File;
  lang?: string;
  onAdd: (markup: string) => void;
  onCancel: () => void;
}

/** Asks what a picture shows, then stores it. */
export function NewPicture({ file, lang, onAdd, onCancel }: Props) {
  const [description, setDescription] = useState("");
  const [isMissing, setMissing] = useState(false);
  const upload = useMutation({
    mutationFn: async () =>
      request(UploadPictureDocument, { base64: await encodeFile(await shrinkPicture(file)) }),
  });

  function add() {
    setMissing(description.trim() === "");
    if (description.trim() === "" || upload.isPending) return;
    // Given here, it is not called once the person has cancelled.
    upload.mutate(undefined, {
      onSuccess: ({ uploadPicture }) => onAdd(pictureMarkup(uploadPicture.id, description)),
    });
  }

  // These keys belong to the picture, not to the form around it.
  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Enter") add();
    else onCancel();
  }

  return (
    <div className="panel stack tight" role="group" aria-label={`New picture: ${file.name}`}>
      <TextField
        label="What the picture shows"
        hint="Screen readers say this, and models read it in place of the picture. Give away no more than the picture does."
        error={isMissing ? "Describe the picture first." : undefined}
        lang={lang}
        // Otherwise the form around it could be saved without the picture, and nobody be told.
        ref={(input) => input?.setCustomValidity("Choose “Add the picture” or “Cancel” first.")}
        autoFocus
        maxLength={MAX_DESCRIPTION_LENGTH}
        readOnly={upload.isPending}
        value={description}
        onChange={({ target }) => setDescription(target.value)}
        onKeyDown={onKeyDown}
      />
      <ErrorNotice error={upload.error} />
      <div className="row">
        <Button disabled={upload.isPending} onClick={add}>
          {upload.isPending ? "Adding…" : "Add the picture"}
        </Button>
        <Button variant="quiet" onClick={onCancel}>
          Cancel
        </Button>
      </div>
    </div>
  );
}
