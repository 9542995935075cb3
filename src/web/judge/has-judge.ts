import { useQuery } from "@tanstack/react-query";
import { queryOf } from "../api/queries.js";
import { HasJudgeDocument } from "../generated/graphql.js";

/** False until the server has said. */
export function useHasJudge(): boolean {
  const { data } = useQuery({ ...queryOf(HasJudgeDocument, {}), staleTime: Infinity });
  return data?.viewer.hasJudge ?? false;
}
