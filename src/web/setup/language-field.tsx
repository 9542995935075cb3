import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useFormContext, useWatch } from "react-hook-form";
import { queryOf } from "../api/queries.js";
import { DefaultLanguageDocument } from "../generated/graphql.js";
import { Options, Select } from "../ui/fields.js";
import type { AssignmentValues } from "./form-values.js";

/** The API takes any tag. These are the ones that the form lists. */
const LISTED =
  "af ar bg bn ca cs cy da de de-CH el en es es-MX et eu fa fi fr fr-CA ga gl he hi hr hu hy id is it ja ka ko lt lv mk mr ms nb nl pl pt pt-BR ro ru sk sl sq sr sv sw ta th tr uk ur vi zh".split(
    " ",
  );
const PAUSE_MS = 500;
const names = new Intl.DisplayNames("en", { type: "language", languageDisplay: "standard" });
const nameOf = (tag: string) => names.of(tag) ?? tag;

/** The question's language: the one that was chosen, and until then the default for its words. */
export function useLanguage(question: number): string {
  const { control } = useFormContext<AssignmentValues>();
  const name = `questions.${question}` as const;
  const [chosen, text, references] = useWatch({
    control,
    name: [`${name}.language`, `${name}.text`, `${name}.references`],
  });
  const typed = JSON.stringify({ text, references: references.map((each) => each.text) });
  const [settled, setSettled] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { data } = useQuery({
    ...queryOf(
      DefaultLanguageDocument,
      JSON.parse(settled) as { text: string; references: string[] },
    ),
    enabled: chosen === "",
    placeholderData: keepPreviousData,
  });
  return chosen || (data?.defaultLanguage ?? "en");
}

export function LanguageField({ question, language }: { question: number; language: string }) {
  const { setValue } = useFormContext<AssignmentValues>();
  const labels = [...new Set([...LISTED, language])]
    .map((tag) => [tag, nameOf(tag)] as const)
    .sort(([, a], [, b]) => a.localeCompare(b, "en"));
  return (
    <div className="row">
      <Select
        label="Language of the answers"
        hint="An answer in another language goes to you."
        value={language}
        onChange={({ target }) =>
          setValue(`questions.${question}.language`, target.value, { shouldDirty: true })
        }
      >
        <Options labels={Object.fromEntries(labels)} />
      </Select>
    </div>
  );
}
