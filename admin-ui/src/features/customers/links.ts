import { post, request } from "../../api/client";
import type { Api } from "../../api/types";

/** Posts the places that were added to a customer, and deletes those that were removed. */
export async function saveLinks(customerId: number, before: Api["Name"][], after: Api["Name"][]) {
  const missingFrom = (places: Api["Name"][]) => {
    const ids = new Set(places.map(({ id }) => id));
    return ({ id }: Api["Name"]) => !ids.has(id);
  };
  for (const { id } of after.filter(missingFrom(before))) {
    await post("customersPickupPlaces", { customerId, pickupPlaceId: id });
  }
  for (const { id } of before.filter(missingFrom(after))) {
    await request("customersPickupPlaces", { method: "DELETE", body: { customerId, pickupPlaceId: id } });
  }
}
