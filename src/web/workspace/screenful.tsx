import { type ReactNode, type RefObject, useEffect, useRef, useState } from "react";
import { type KeyActions, useMarkingKeys } from "../mark-editor/marking-keys.js";
import { TOO_SOON, type useDoubledKey } from "../marking/doubled-key.js";
import { AnswerText, type Marking } from "../text/answer-text.js";
import { focusableWhileScrolling } from "../text/scrolling.js";
import { Button } from "../ui/button.js";

export interface Card {
  id: string;
  /** Whose it is. */
  name: string;
  text: string;
  markings: Marking[];
  ticked: boolean;
  /** Beside the name. */
  verdicts: ReactNode;
}

interface Props {
  cards: Card[];
  lang: string;
  /** The items that the ticks are about. */
  legend: ReactNode;
  hint: string;
  /** Why confirming may be a slip. It is said once. */
  doubt?: string;
  /** The button's words, given the cards that have been on the screen. */
  action: (shown: Card[]) => string;
  doubled: ReturnType<typeof useDoubledKey>;
  onToggle: (id: string) => void;
  onConfirm: (shown: Card[]) => void;
  letters?: KeyActions["letters"];
  children?: ReactNode;
}

/** Line breaks are dropped to save room, unless the layout may be part of the answer. */
const INDENTED = /^[ \t]{2,}\S|^\t/m;

/** Spots down each answer, so that a jump to the end of a long one does not count as reading it. */
const SPOTS = Array.from({ length: 12 }, (_, place) => place);

/** Whether an answer has been on the screen from its first line to its last. */
function useShown(list: RefObject<HTMLElement | null>) {
  const [edges, setEdges] = useState<readonly string[]>([]);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      const seen = entries.flatMap(({ isIntersecting, target }) =>
        isIntersecting ? ((target as HTMLElement).dataset.edge ?? []) : [],
      );
      setEdges((before) => [...new Set([...before, ...seen])]);
    });
    for (const edge of list.current?.querySelectorAll("[data-edge]") ?? []) observer.observe(edge);
    return () => observer.disconnect();
  }, [list]);
  return (id: string) => SPOTS.every((spot) => edges.includes(`${spot} ${id}`));
}

/** Answers side by side, to be confirmed together. Only those that were shown whole are. */
export function Screenful({
  cards,
  lang,
  legend,
  hint,
  doubt,
  action,
  doubled,
  onToggle,
  onConfirm,
  letters = {},
  children,
}: Props) {
  const page = useRef<HTMLElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const wasShown = useShown(list);
  const shown = cards.filter(({ id }) => wasShown(id));
  const [asked, setAsked] = useState<string>();

  function confirm() {
    if (doubled.isTooSoon()) {
      setAsked(TOO_SOON);
      return;
    }
    if (doubt && doubt !== asked) {
      setAsked(doubt);
      return;
    }
    if (shown.length === 0)
      return list.current?.scrollBy({ top: list.current.clientHeight * 0.85 });
    doubled.noteMove();
    onConfirm(shown);
  }
  useEffect(() => list.current?.focus(), []);
  useMarkingKeys(page, () => ({ save: confirm, letters }));

  return (
    <section className="stack tight" ref={page}>
      <div className="screenful-legend small" ref={focusableWhileScrolling}>
        {legend}
      </div>
      <div className="screenful fills" role="group" aria-label="Answers" tabIndex={0} ref={list}>
        <ul>
          {cards.map(({ id, name, text, markings, ticked, verdicts }) => (
            <li
              key={id}
              className={["card", !ticked && "unticked", !INDENTED.test(text) && "runs-on"]
                .filter(Boolean)
                .join(" ")}
            >
              <div>
                <div className="row small card-heading">
                  <label className="checkbox">
                    <input type="checkbox" checked={ticked} onChange={() => onToggle(id)} />
                    <strong dir="auto">{name}</strong>
                  </label>
                  {verdicts}
                </div>
                <AnswerText lang={lang} markings={markings}>
                  {text}
                </AnswerText>
                <div className="edges">
                  {SPOTS.map((spot) => (
                    <span key={spot} data-edge={`${spot} ${id}`} />
                  ))}
                </div>
              </div>
            </li>
          ))}
        </ul>
      </div>
      <div className="row mark-actions">
        <p className="total small" role="status">
          {asked ? (
            <span className="field-error">{asked}</span>
          ) : (
            <span className="muted">
              {hint}{" "}
              {shown.length < cards.length && "Those that you have not scrolled to will wait."}
            </span>
          )}
        </p>
        {children}
        <Button variant="primary" onClick={confirm}>
          {shown.length > 0 ? action(shown) : "Read on"}
        </Button>
      </div>
    </section>
  );
}
