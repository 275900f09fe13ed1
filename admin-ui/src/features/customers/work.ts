import { seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import { fieldKinds } from "../../crud/fields";
import type { Target } from "../../crud/fields/references";
import { placeTarget } from "../places/places";
import { serviceTarget } from "../services/services";

type Work = Pick<
  Api["Pickup"],
  "customerId" | "pickupPlaceId" | "serviceId" | "pickupPlace" | "service"
>;

export const customerTarget: Target = {
  resource: "customers",
  label: "common.customer",
  name: "customerName",
};

const linkedPlace: Target = {
  ...placeTarget,
  filter: ({ customerId }) => (customerId && seesOffice() ? { customerId } : {}),
};

/** The customer, place and service that plans, orders, pickups and charges are about. `offered` narrows the services. */
export function workFields<R extends Work>(offered?: { isSkip: boolean }) {
  const services = offered ? { ...serviceTarget, filter: () => offered } : serviceTarget;
  const f = fieldKinds<Work>();
  const options = { required: true, fixed: true };
  return {
    customer: f.reference("customerId", customerTarget, { ...options, shownIf: seesOffice }),
    place: f.reference("pickupPlaceId", linkedPlace, options),
    service: f.reference("serviceId", services, { ...options, isUnbroken: true }),
    titleOf: (record: R) => `${record.pickupPlace.name} · ${record.service.name}`,
  };
}
