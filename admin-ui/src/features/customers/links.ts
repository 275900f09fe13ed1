import type { Api } from "../../api/types";

/** The places that were added to a customer and those that were removed, to be saved together with it. */
export function linkChanges(before: Api["Name"][], after: Api["Name"][]) {
  const linkPlaceIds = idsOnlyIn(after, before);
  const unlinkPlaceIds = idsOnlyIn(before, after);
  return {
    ...(linkPlaceIds.length > 0 && { linkPlaceIds }),
    ...(unlinkPlaceIds.length > 0 && { unlinkPlaceIds }),
  };
}

function idsOnlyIn(places: Api["Name"][], others: Api["Name"][]) {
  const otherIds = new Set(others.map(({ id }) => id));
  return places.map(({ id }) => id).filter((id) => !otherIds.has(id));
}
