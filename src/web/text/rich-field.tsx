import {
  useDeferredValue,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type ComponentProps,
  type SyntheticEvent,
} from "react";
import { parseMarkdown } from "../../markup/markdown.js";
import { announce } from "../ui/announcer.js";
import { TextArea } from "../ui/fields.js";
import { FilePicker } from "../ui/file-picker.js";
import { NewPicture } from "./new-picture.js";
import { Preview } from "./preview.js";
import { Prose } from "./prose.js";

interface Props extends ComponentProps<typeof TextArea> {
  /** Leaves out the line below the field. A picture can still be pasted or dropped. */
  compact?: boolean;
}

/** Whether it will look any different from what was typed. */
function isFormatted(text: string): boolean {
  return parseMarkdown(text).some(
    (block) =>
      block.kind !== "element" ||
      block.tag !== "p" ||
      block.parts.some(({ kind }) => kind !== "text"),
  );
}

/** Types a paragraph of its own at the caret, so that whoever listens to the field hears of it. */
function insert(field: HTMLTextAreaElement, markup: string): void {
  const { value, selectionEnd: caret } = field;
  const [head, tail] = [value.slice(0, caret), value.slice(caret)];
  const before = head === "" || head.endsWith("\n\n") ? "" : head.endsWith("\n") ? "\n" : "\n\n";
  const after = tail === "" || tail.startsWith("\n") ? "" : "\n\n";
  field.setRangeText(before + markup + after, caret, caret, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A `TextArea` for what `Prose` will show. It takes pictures, and previews any formatting. */
export function RichField({ ref, compact = false, ...props }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  useImperativeHandle<HTMLTextAreaElement | null, HTMLTextAreaElement | null>(
    ref,
    () => field.current,
  );
  const [typed, setTyped] = useState("");
  // A form library writes its value straight into the element, as the ref is set.
  // eslint-disable-next-line react-hooks/exhaustive-deps -- It may do so on any render.
  useLayoutEffect(() => setTyped(field.current?.value ?? ""));
  const text = useDeferredValue(typed);
  const hasPreview = useMemo(() => isFormatted(text), [text]);
  const [picture, setPicture] = useState<File>();

  function takePicture(event: SyntheticEvent, { files }: DataTransfer) {
    const file = [...files].find(({ type }) => type.startsWith("image/"));
    if (!file || props.readOnly) return;
    event.preventDefault();
    setPicture(file);
  }

  function close() {
    setPicture(undefined);
    field.current?.focus();
  }

  return (
    <div className="stack tight">
      <TextArea
        {...props}
        ref={field}
        onChange={(event) => {
          setTyped(event.target.value);
          props.onChange?.(event);
        }}
        onPaste={(event) => {
          // A word processor copies a picture of the words along with them.
          const { clipboardData } = event;
          const hasWords =
            clipboardData.types.includes("text/html") && clipboardData.getData("text/plain").trim();
          if (!hasWords) takePicture(event, clipboardData);
        }}
        onDragOver={(event) => {
          if (event.dataTransfer.types.includes("Files")) event.preventDefault();
        }}
        onDrop={(event) => {
          // The browser would open any other file in place of this page.
          if (event.dataTransfer.files.length > 0) event.preventDefault();
          takePicture(event, event.dataTransfer);
        }}
      />
      {!compact && (
        <div className="row spread small">
          <span className="muted">
            Takes **bold**, *italic*, lists, tables, `code` and LaTeX, as in $x^2$.
          </span>
          <FilePicker
            label="Add a picture"
            accept="image/png,image/jpeg,image/gif,image/webp"
            variant="quiet"
            onPick={setPicture}
          />
        </div>
      )}
      {picture && (
        <NewPicture
          key={`${picture.name} ${picture.size} ${picture.lastModified}`}
          file={picture}
          lang={props.lang}
          onCancel={close}
          onAdd={(markup) => {
            if (field.current) insert(field.current, markup);
            announce("The picture was added.");
            close();
          }}
        />
      )}
      {hasPreview && (
        <Preview>
          <Prose lang={props.lang}>{text}</Prose>
        </Preview>
      )}
    </div>
  );
}
