import { useEffect, useEffectEvent, useRef, type RefObject } from "react";
import { flushSync } from "react-dom";
import { readKept } from "../frame/kept.js";

export interface KeyActions {
  /** A digit, a sign, a space or Backspace. True if the browser should have it too. */
  score?: (key: string, event: KeyboardEvent) => boolean;
  /** Takes back digits that turn out to begin a comment, at that time, and returns them. */
  retract?: (at: number) => string;
  save?: () => void;
  /** Goes to the comment, and adds `text` to it. */
  comment?: (text: string) => void;
  /** To the answer before or after. */
  step?: (by: -1 | 1) => void;
  /** By lower-case letter. */
  letters: Record<string, () => void>;
}

/** A letter is a command only if no more words follow within this time. */
const WORD_MS = 600;
/** Words are meant to follow a C, so only the quickest make it their first letter. */
const C_MS = 250;
const SCORE_KEY = /^([\d., /+%-]|Backspace)$/;

const STEPS: Record<string, -1 | 1 | undefined> = { ArrowLeft: -1, ArrowRight: 1 };
const TEXT_BOX = "textarea, input:not([type=checkbox], [type=radio])";

/** Where the marker's choice to do without single keys is kept. */
export const KEYS_OFF = "keys off";

/** Where the focus goes back to from a dialog, so that Enter saves and does not open it again. */
export const WORK_IN_HAND = ".workspace :is(.answer-body, .screenful)";

const endsInC = (keys: string) => /c$/i.test(keys);

function continuesWord(held: string, key: string): boolean {
  if (endsInC(held)) return /^\p{Ll}$/u.test(key);
  return /^[\p{L}\p{P} ]$/u.test(key) && key !== held;
}

/**
 * The keys work wherever the focus is while `page` is in use, and can be turned off (WCAG 2.2,
 * criterion 2.1.4). A control keeps its own keys unless a click put the focus on it. A comment that is
 * typed outside its box goes into the box, and none of its keys is a command.
 */
export function useMarkingKeys(page: RefObject<HTMLElement | null>, readActions: () => KeyActions) {
  const clicked = useRef<Element>(null);
  const held = useRef<{ keys: string; at: number; timer: number }>(null);
  const actions = useRef(readActions);
  useEffect(() => {
    actions.current = readActions;
  });
  useEffect(() => () => window.clearTimeout(held.current?.timer), []);

  function release(): string {
    const { keys = "", timer } = held.current ?? {};
    window.clearTimeout(timer);
    held.current = null;
    return keys;
  }

  function hold(keys: string, at: number) {
    held.current = { keys, at, timer: window.setTimeout(runHeld, endsInC(keys) ? C_MS : WORD_MS) };
  }

  /** The key after a command is meant for the answer that the command brings, so that is drawn first. */
  function runHeld() {
    for (const key of release().toLowerCase()) {
      const command = actions.current().letters[key];
      if (command) flushSync(command);
      else actions.current().comment?.("");
    }
  }

  function write(words: string, at: number) {
    const digits = /^\p{Ll}/u.test(words) ? flushSync(() => actions.current().retract?.(at)) : "";
    actions.current().comment?.((digits ?? "") + words);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, altKey, shiftKey, repeat, timeStamp } = event;
    const modified = event.ctrlKey || event.metaKey;
    const within = (selector: string) => (event.target as Element).matches(selector);
    const keepsKeys = (selector: string) => within(selector) && event.target !== clicked.current;
    if (key === "Tab") clicked.current = null;
    const isAside = document.querySelector("[role=dialog]") !== null || within("[data-own-keys] *");
    if (event.isComposing || altKey || isAside || !page.current || page.current.closest("[inert]"))
      return;

    if (key === "Enter") {
      const isNative = held.current
        ? endsInC(held.current.keys)
        : within("textarea") || keepsKeys("a, button, select, summary");
      runHeld();
      if (!modified && isNative) return;
      event.preventDefault();
      if (!repeat) actions.current().save?.();
      return;
    }
    if (readKept(KEYS_OFF)) return;
    const step = STEPS[key];
    const movesOn = actions.current().step;
    if (
      step &&
      movesOn &&
      !modified &&
      !shiftKey &&
      !within(TEXT_BOX) &&
      !keepsKeys("[type=radio], select, [role=tab]")
    ) {
      event.preventDefault();
      runHeld();
      movesOn(step);
      return;
    }
    if (modified || repeat || (key.length > 1 && key !== "Backspace")) return;

    const { keys = "", at = timeStamp } = held.current ?? {};
    if (keys !== "" && continuesWord(keys, key)) {
      event.preventDefault();
      // "ac" may be two commands, or begin "accurate".
      if (endsInC(key) && !endsInC(keys)) hold(release() + key, at);
      else write(release() + key, at);
      return;
    }
    runHeld();
    if ((within(TEXT_BOX) && !within("[data-part] input")) || keepsKeys("select")) return;

    const lower = key.toLowerCase();
    const isCommand =
      !shiftKey && (lower === "c" || Object.hasOwn(actions.current().letters, lower));
    if (endsInC(keys) ? key.length === 1 : /^\p{L}$/u.test(key) && !isCommand) {
      event.preventDefault();
      write(key, endsInC(keys) ? Infinity : timeStamp);
    } else if (isCommand) {
      event.preventDefault();
      if (lower === "c") actions.current().comment?.("");
      hold(key, timeStamp);
    } else if (SCORE_KEY.test(key)) {
      const isNative = key === " " && keepsKeys("button, summary, [type=checkbox]");
      if (!isNative && actions.current().score?.(key, event) === false) event.preventDefault();
    }
  }

  const onKey = useEffectEvent(onKeyDown);
  const onPointer = useEffectEvent((target: Element) => {
    clicked.current =
      target.closest("label")?.control ?? target.closest("a, button, input, select");
    // A click comes after the command that went before it.
    runHeld();
  });
  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    // A key that is a command does not also press the button that has the focus.
    document.addEventListener(
      "keydown",
      (event) => {
        onKey(event);
        if (event.defaultPrevented) event.stopPropagation();
      },
      options,
    );
    document.addEventListener("pointerdown", ({ target }) => onPointer(target as Element), options);
    return () => listening.abort();
  }, []);
}
