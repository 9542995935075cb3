import { useSuspenseQuery } from "@tanstack/react-query";
import { startTransition, useEffect, useState } from "react";
import { BRIEF_PATIENCE_MS, request } from "../api/request.js";
import { keptUnder } from "../frame/kept.js";
import {
  type AnswerWithStudentFragment as Answer,
  ClaimAlikeDocument,
  type StaffQuestionFragment,
  UndoMarksDocument,
} from "../generated/graphql.js";
import { suggestedValues } from "../mark-editor/mark-values.js";
import { useSaving } from "../marking/mark-saving.js";

const RENEW_MS = 60_000;
/** With nothing to show it looks again, since answers are scored anew after each mark and edit. */
const POLL_MS = 5000;

/** By question, the answers whose verdicts the marker has turned down. It outlasts the view. */
const turnedDown = new Map<string, readonly string[]>();

/** Those for which the marker has typed something, which the model's verdicts must not replace. */
const begun = () =>
  ["mark ", "note "].flatMap((start) => keptUnder(start).map((key) => key.slice(start.length)));

interface Screen {
  confirmed: string[];
  unticked: string[];
}

/** The screenful in front of the marker. It changes only when they confirm it, or undo. */
export function useBatches(question: StaffQuestionFragment, visit: number) {
  const { id: questionId, version } = question;
  const saving = useSaving();
  const [{ screens, again, turn }, setPlace] = useState({
    screens: [] as Screen[],
    again: [] as string[],
    turn: 0,
  });
  const [problem, setProblem] = useState<Error | null>(null);
  const [busyAt, setBusyAt] = useState<number>();
  const [unticked, setUnticked] = useState(turnedDown.get(questionId) ?? []);
  const skipped = () =>
    [...screens.flatMap(({ confirmed }) => confirmed), ...unticked, ...begun()].filter(
      (id) => !again.includes(id),
    );
  const { answers, left } = useSuspenseQuery({
    queryKey: ["alike", questionId, version, visit, turn],
    queryFn: () => request(ClaimAlikeDocument, { questionId, open: again, skipped: skipped() }),
    staleTime: "static",
    refetchInterval: ({ state }) => state.data?.claimAlike.answers.length === 0 && POLL_MS,
    gcTime: 0,
  }).data.claimAlike;

  useEffect(() => {
    const open = answers.map(({ id }) => id);
    const renew = () =>
      request(ClaimAlikeDocument, { questionId, open, skipped: [] }).catch(() => undefined);
    const timer = open.length > 0 ? setInterval(() => void renew(), RENEW_MS) : undefined;
    return () => clearInterval(timer);
  }, [answers, questionId]);

  const isBusy = busyAt === turn;
  const goTo = (next: Screen[], open: string[] = []) =>
    startTransition(() => setPlace({ screens: next, again: open, turn: turn + 1 }));

  function toggle(id: string) {
    const next = unticked.includes(id) ? unticked.filter((each) => each !== id) : [...unticked, id];
    turnedDown.set(questionId, next);
    setUnticked(next);
  }

  function confirm(ticked: Answer[]) {
    if (isBusy) return;
    setBusyAt(turn);
    setProblem(null);
    for (const answer of ticked) {
      if (!answer.prediction) continue;
      const values = suggestedValues(question, answer.prediction);
      void saving.save({
        question,
        turn: { item: { reason: "REVIEW", answer, alike: [] }, values },
      });
    }
    const ids = (some: Answer[]) => some.map(({ id }) => id);
    goTo([
      ...screens,
      { confirmed: ids(ticked), unticked: ids(answers).filter((id) => unticked.includes(id)) },
    ]);
  }

  async function undo() {
    const last = screens.at(-1);
    if (!last || isBusy) return;
    setBusyAt(turn);
    const steps = saving.steps.filter((step) => last.confirmed.includes(step.turn.item.answer.id));
    const results = await Promise.all(
      steps.map(async (step) =>
        "saved" in step ? step.saved.catch(() => saving.forgetFailure(step)) : undefined,
      ),
    );
    const saved = results.flatMap((each) => each ?? []);
    try {
      if (saved.length > 0) await request(UndoMarksDocument, { answers: saved }, BRIEF_PATIENCE_MS);
    } catch (error) {
      setBusyAt(undefined);
      setProblem(error as Error);
      return;
    }
    steps.forEach(saving.dropStep);
    setProblem(null);
    goTo(screens.slice(0, -1), [...last.confirmed, ...last.unticked]);
  }

  return {
    ...{ answers, left, turn, problem, unticked, toggle, confirm },
    latest: screens.at(-1),
    undo: () => void undo(),
  };
}
