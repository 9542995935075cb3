import { found } from "../api/api-error.js";
import { useChange, useData } from "../api/queries.js";
import { ExamplesDocument, RemoveExamplesDocument } from "../generated/graphql.js";
import { LostPin } from "../model/lost-pin.js";
import type { QuestionProps } from "../staff/one-question.js";
import { InlineAnswer } from "../text/answer-text.js";
import { countOf, formatNumber } from "../text/format.js";
import { announce } from "../ui/announcer.js";
import { takeFocus } from "../ui/focus.js";
import { ErrorNotice } from "../ui/notice.js";
import { Pager, usePaging } from "../ui/pager.js";
import { Table } from "../ui/table.js";
import { Removal } from "./removal.js";

export function ExampleList({ question }: QuestionProps) {
  const questionId = question.id;
  const paging = usePaging();
  const { examples } = found(useData(ExamplesDocument, { questionId, ...paging.page }).question);
  const removal = useChange(RemoveExamplesDocument, ({ removeExamples }) =>
    announce(`Removed ${countOf(removeExamples, "example")}.`),
  );

  return (
    <section className="stack ruled">
      <div className="row spread">
        <h2>What the model learns from</h2>
        {examples.totalCount > 0 && (
          <Removal
            label="Remove all imported"
            which={{ questionId }}
            onRemove={() => {
              paging.goTo([]);
              removal.mutate({ questionId });
            }}
          >
            The model forgets every example that came from a file or from another course. The marks
            that you gave here stay, and so do all grades.
          </Removal>
        )}
      </div>
      <ErrorNotice error={removal.error} />
      {question.lostPin && (
        <div tabIndex={-1} ref={removal.isIdle ? undefined : takeFocus}>
          <LostPin question={question} />
        </div>
      )}
      {examples.totalCount === 0 ? (
        <p className="muted">Nothing yet. Each answer that you mark or import is listed here.</p>
      ) : (
        <Table label="Examples" headings={["Answer", "Mark", "Source"]}>
          {examples.nodes.map(({ id, text, score, answerId }) => (
            <tr key={id}>
              <td>
                <span className="excerpt" dir="auto">
                  <InlineAnswer>{text}</InlineAnswer>
                </span>
              </td>
              <td>{formatNumber(score)}</td>
              <td className="small muted nowrap">
                {answerId ? (
                  "Marked here"
                ) : (
                  <span className="row">
                    Imported
                    <Removal
                      label="Remove"
                      which={{ questionId, ids: [id] }}
                      onRemove={() => removal.mutate({ questionId, ids: [id] })}
                    >
                      The model forgets this answer. To change only its mark, import a corrected
                      file.
                    </Removal>
                  </span>
                )}
              </td>
            </tr>
          ))}
        </Table>
      )}
      <Pager paging={paging} of={examples} />
    </section>
  );
}
