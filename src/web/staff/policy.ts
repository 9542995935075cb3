import { useData } from "../api/queries.js";
import { ViewerDocument } from "../generated/graphql.js";

/** The institution's rules, which hold whatever an assignment's settings say. */
export function usePolicy() {
  return useData(ViewerDocument, {}).viewer.policy;
}
