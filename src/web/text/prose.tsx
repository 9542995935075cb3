import "./prose.css";
import { createElement, Fragment, memo, type ReactNode } from "react";
import { parseMarkdown, type Part } from "../../markup/markdown.js";
import { inPlaceOfPicture } from "../../markup/pictures.js";
import { Formula, formulaBudget } from "./formula.js";
import { Picture } from "./picture.js";
import { focusableWhileScrolling } from "./scrolling.js";

interface Props {
  lang?: string;
  children: string;
}

const MAX_PICTURES = 50;
const PHRASING = new Set(["em", "strong", "s", "span"]);
const BULLETS: Record<string, string> = { "*": "•", "-": "–" };

/** A line break beside a formula that is set apart would add an empty line. */
function trimBesideBlocks(text: string, before?: Part, after?: Part): string {
  const isBlock = (part?: Part) => part?.kind === "formula" && part.block;
  const rest = isBlock(before) ? text.replace(/^ *\n?/, "") : text;
  return isBlock(after) ? rest.trimEnd() : rest;
}

function draw(markdown: string, { inline, pictures }: { inline: boolean; pictures: boolean }) {
  const affords = formulaBudget();
  let pictureCount = 0;
  const all = (parts: Part[]): ReactNode[] =>
    parts.map((part, index) => (
      <Fragment key={index}>
        {part.kind === "text" && !inline
          ? trimBesideBlocks(part.text, parts[index - 1], parts[index + 1])
          : one(part)}
      </Fragment>
    ));

  function one(part: Part): ReactNode {
    switch (part.kind) {
      case "text":
        return part.text;
      case "code":
        if (!part.block) return <code>{part.text}</code>;
        return inline ? (
          <>
            <code>{part.text}</code>{" "}
          </>
        ) : (
          <code className="block">{part.text}</code>
        );
      case "formula":
        if (!affords(part.tex)) return part.typed;
        return (
          <Formula tex={part.tex} typed={part.typed} block={part.block && !inline} author="staff" />
        );
      case "picture":
        if (!pictures || ++pictureCount > MAX_PICTURES) return inPlaceOfPicture(part.description);
        return <Picture id={part.id} description={part.description} />;
      case "link":
        if (inline) return all(part.parts);
        // In the LMS's frame, the link would replace a page that may hold unsaved work.
        return (
          <a href={part.address} title={part.address} target="_blank" rel="noopener noreferrer">
            {part.parts.length > 0 ? all(part.parts) : part.address}
          </a>
        );
      case "item": {
        // The marker is kept, since "- 3" may be a number and "b" may refer to "2)".
        const marker = BULLETS[part.marker] ?? part.marker;
        if (inline)
          return (
            <>
              {marker} {all(part.parts)}
            </>
          );
        return (
          <li>
            <span className="marker">{marker} </span>
            <div>{all(part.parts)}</div>
          </li>
        );
      }
      case "element":
        return element(part.tag, all(part.parts), part.align);
    }
  }

  function element(tag: string, children: ReactNode[], align?: string): ReactNode {
    if (PHRASING.has(tag)) return createElement(tag, null, children);
    if (inline) return <>{children} </>;
    if (tag === "hr") return <hr />;
    if (tag !== "table") return createElement(tag, { className: align }, children);
    return (
      <div className="table-scroller" ref={focusableWhileScrolling}>
        <table>{children}</table>
      </div>
    );
  }

  return all(parseMarkdown(markdown));
}

/** What staff wrote, with its Markdown, LaTeX, code and pictures. A student's text needs `AnswerText`. */
export const Prose = memo(function Prose({ lang, children }: Props) {
  return (
    <div className="prose markdown" dir="auto" lang={lang}>
      {draw(children, { inline: false, pictures: true })}
    </div>
  );
});

/**
 * The same as a run of words in the font around it, which may go in a label, a button or an excerpt.
 * It has no links, and names its pictures unless told to show them.
 */
export const InlineProse = memo(function InlineProse(props: Props & { pictures?: boolean }) {
  const { lang, children, pictures = false } = props;
  return (
    <span className="inline-prose" dir="auto" lang={lang}>
      {draw(children, { inline: true, pictures })}
    </span>
  );
});
