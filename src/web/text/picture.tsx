import { useQuery } from "@tanstack/react-query";
import { inPlaceOfPicture } from "../../markup/pictures.js";
import { isRetryable } from "../api/api-error.js";
import { queryOf } from "../api/queries.js";
import { PictureDocument } from "../generated/graphql.js";

const RETRY_MS = 15_000;

/** An `<img>` cannot send the session's token, so the picture comes through the API. */
export function Picture({ id, description }: { id: string; description: string }) {
  const { data, error } = useQuery({
    ...queryOf(PictureDocument, { id }),
    staleTime: "static",
    refetchInterval: ({ state }) => isRetryable(state.error) && RETRY_MS,
  });
  if (data?.picture) {
    const { mediaType, base64 } = data.picture;
    return <img className="picture" src={`data:${mediaType};base64,${base64}`} alt={description} />;
  }
  const state =
    !error && !data ? "is loading" : isRetryable(error) ? "has not loaded yet" : "is not available";
  return (
    <span className="missing-picture">
      {inPlaceOfPicture(description)} <span lang="en">This picture {state}.</span>
    </span>
  );
}
