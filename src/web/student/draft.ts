import { hasCode, isRetryable } from "../api/api-error.js";
import { reloadQueries } from "../api/queries.js";
import { BRIEF_PATIENCE_MS, request } from "../api/request.js";
import { keep, keptUnder, readKept } from "../frame/kept.js";
import { createListeners } from "../frame/listeners.js";
import {
  LatestDraftDocument,
  SaveDraftDocument,
  SetTextAsideDocument,
  type AttachedFileFragment,
  type SavedDraftFragment,
} from "../generated/graphql.js";

/** The longest that an edit waits, however steadily the student types. */
const SAVE_MS = 1500;
const RETRY_MS = 3000;

export interface Writing {
  text: string;
  upload: AttachedFileFragment | null;
}

/** What the latest attempt holds, and its number, which is 0 before the first. */
export interface Attempted extends Writing {
  number: number;
}

export interface DraftState extends Writing {
  unsaved: boolean;
  error: Error | null;
  /** What another tab or device saved, until the student chooses. */
  rival: SavedDraftFragment | null;
  /** Whether the text was last changed by another tab or device. */
  followed: boolean;
}

/** What the browser keeps while the server lacks it. */
interface Unsent extends Writing {
  editor: string;
  seen: string | null;
  aside: Record<string, string>;
}

const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** One answer as it is written. It goes on saving whether or not its editor is on the page. */
export class Draft {
  state: DraftState;
  /** Rises with each new state. */
  changes = 0;

  /** Of the assignment as the page shows it. */
  private assignmentRevision = 0;
  private readonly editor = randomId();
  private number = 0;
  private seen: string | null;
  /** Revisions that have been dealt with. A slow reply may bring one again. */
  private readonly known = new Set<string>();
  /** Texts that are still to be set aside, by id. */
  private aside: Record<string, string> = {};
  /** While there is a rival, the text is set aside under this id, and is not the draft. */
  private standbyId = randomId();
  /** Whether this page has changed the text since it was last handed in. */
  private isOwn = false;
  private isRemoved = false;
  private isPaused = false;
  private timer?: number;
  private sending?: Promise<void>;
  private readonly listeners = createListeners();
  readonly subscribe = this.listeners.subscribe;

  constructor(
    private readonly assignmentId: string,
    readonly questionId: string,
    saved: SavedDraftFragment | null,
    private attempt: Attempted,
  ) {
    const { text, upload } = saved ?? attempt;
    this.state = { text, upload, unsaved: false, error: null, rival: null, followed: false };
    this.seen = saved?.revision ?? null;
    if (saved) this.known.add(saved.revision);
    const left = keptUnder(`draft ${assignmentId} ${questionId} `);
    if (left.length > 0) this.recover(left, saved);
  }

  /** As the server takes it, with a draft or with the answer. */
  get input() {
    const { questionId, editor, number, seen, state } = this;
    const uploadId = state.upload?.id ?? null;
    return { questionId, text: state.text, uploadId, edit: { editor, number, seen } };
  }

  write(writing: Partial<Writing>): void {
    this.number++;
    this.isOwn = true;
    this.update({ ...writing, unsaved: true, followed: false });
    this.saveIn(SAVE_MS);
  }

  /** Puts other text in the box. What was there is set aside. */
  replace(writing: Writing): void {
    const { text } = this.state;
    if (text.trim() !== "" && text !== writing.text) this.aside[randomId()] = text;
    this.write(writing);
  }

  /** Takes in what the server holds. A page with nothing unsaved follows it. */
  notice(saved: SavedDraftFragment | null, assignmentRevision = this.assignmentRevision): void {
    this.assignmentRevision = assignmentRevision;
    if (!saved || saved.editor === this.editor || this.known.has(saved.revision)) return;
    const { text, upload, revision } = saved;
    this.known.add(revision);
    if (text === this.state.text || (!this.state.unsaved && !this.state.rival)) {
      this.seen = revision;
      this.update({ text, upload, rival: null, followed: text !== this.state.text });
    } else {
      this.update({ rival: saved, unsaved: true });
    }
    this.saveIn(0);
  }

  /** An attempt from another tab or device is newer than what this page holds. */
  noticeAttempt(attempt: Attempted, saved: SavedDraftFragment | null): void {
    if (attempt.number <= this.attempt.number) return;
    this.attempt = attempt;
    const { text, upload } = attempt;
    if (saved && saved.editor !== this.editor) return;
    if (text === this.state.text) {
      this.handedIn();
    } else if (this.isOwn || this.state.unsaved) {
      this.update({ rival: { text, upload, revision: "", editor: "" }, unsaved: true });
      this.saveIn(0);
    } else {
      this.update({ text, upload, rival: null, followed: true });
    }
  }

  /** The other text is set aside. */
  choose(side: "mine" | "theirs"): void {
    const { rival, text } = this.state;
    if (!rival) return;
    this.aside[this.standbyId] = side === "mine" ? rival.text : text;
    this.standbyId = randomId();
    this.seen = rival.revision;
    this.update({ rival: null });
    this.write(side === "mine" ? {} : { text: rival.text, upload: rival.upload });
  }

  /** Sends what is to be set aside, and then saves nothing until it is resumed, so that no draft lands after the answer. */
  async pause(): Promise<() => void> {
    this.isPaused = true;
    // The page may be closed as soon as the answer is in. A failure here is tried again on resuming.
    const flushed = Promise.resolve(this.sending)
      .then(() => this.sendAside())
      .catch(() => null);
    await Promise.race([flushed, new Promise((done) => setTimeout(done, RETRY_MS))]);
    return () => {
      this.isPaused = false;
      this.saveIn(RETRY_MS);
    };
  }

  /** The text is in an attempt now. */
  handedIn(): void {
    this.number++;
    this.isOwn = false;
    this.update({ unsaved: false, error: null, followed: false });
  }

  saveIn(delayMs: number): void {
    if (this.timer !== undefined && delayMs > 0) return;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      this.timer = undefined;
      if (!this.isPaused && this.hasUnsent()) this.sending ??= this.save();
    }, delayMs);
  }

  private hasUnsent(): boolean {
    return this.state.unsaved || Object.keys(this.aside).length > 0;
  }

  private async save(): Promise<void> {
    const { number } = this;
    let error: Error | null;
    try {
      error = await this.sendAside();
      await this.sendText();
    } catch (failure) {
      error = failure as Error;
    }
    this.sending = undefined;
    this.update({ error });
    const isRefused = error !== null && !isRetryable(error) && number === this.number;
    if (this.hasUnsent() && !isRefused) this.saveIn(error ? RETRY_MS : SAVE_MS);
  }

  private async sendAside(): Promise<Error | null> {
    let refusal = null;
    for (const [id, text] of Object.entries(this.aside)) {
      try {
        await this.setAside(id, text);
      } catch (error) {
        if (isRetryable(error)) throw error;
        // It stays in the browser, and must not keep the draft from being saved.
        refusal = error as Error;
        continue;
      }
      this.aside = Object.fromEntries(Object.entries(this.aside).filter(([each]) => each !== id));
      void reloadQueries();
    }
    return refusal;
  }

  private async sendText(): Promise<void> {
    if (!this.state.unsaved) return;
    const { input, number } = this;
    if (this.state.rival || this.isRemoved) {
      await this.setAside(this.standbyId, input.text);
      if (this.isRemoved) void reloadQueries();
    } else if (!(await this.saveAsDraft(input))) {
      return;
    }
    if (number === this.number) this.update({ unsaved: false });
  }

  private async saveAsDraft(input: Draft["input"]): Promise<boolean> {
    try {
      const { saveDraft } = await request(SaveDraftDocument, input, BRIEF_PATIENCE_MS);
      if (saveDraft.assignmentRevision !== this.assignmentRevision) void reloadQueries();
      return true;
    } catch (error) {
      if (hasCode(error, "NOT_FOUND")) this.isRemoved = true;
      else if (hasCode(error, "CONFLICT")) await this.findRival();
      else throw error;
      return false;
    }
  }

  private async findRival(): Promise<void> {
    const { questionId } = this;
    const { question } = await request(LatestDraftDocument, { questionId }, BRIEF_PATIENCE_MS);
    const saved = question?.myDraft ?? null;
    if (saved) this.known.delete(saved.revision);
    this.notice(saved);
  }

  private setAside(id: string, text: string) {
    const { assignmentId, questionId } = this;
    const input = { assignmentId, questionId, id, text };
    return request(SetTextAsideDocument, { input }, BRIEF_PATIENCE_MS);
  }

  /** Takes over what earlier tabs could not send. The latest goes into the box. */
  private recover(keys: string[], saved: SavedDraftFragment | null): void {
    const [latest, ...older] = keys.map((key) => readKept(key) as Unsent);
    if (!latest) return;
    for (const { aside } of [latest, ...older]) Object.assign(this.aside, aside);
    for (const { text, editor } of older) this.aside[editor] = text;
    if (saved?.editor !== latest.editor) this.seen = latest.seen;
    this.state = { ...this.state, text: latest.text, upload: latest.upload, unsaved: true };
    // A component is being drawn now, and no other may be told of a change until it has been.
    queueMicrotask(() => {
      this.update({});
      for (const key of keys) keep(key, undefined);
      this.saveIn(0);
    });
  }

  private update(changes: Partial<DraftState>): void {
    this.state = { ...this.state, ...changes };
    this.changes++;
    const { assignmentId, questionId, editor, seen, aside } = this;
    const { text, upload } = this.state;
    const unsent: Unsent = { text, upload, editor, seen, aside };
    keep(`draft ${assignmentId} ${questionId} ${editor}`, this.hasUnsent() ? unsent : undefined);
    this.listeners.notify();
  }
}
