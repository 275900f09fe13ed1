import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { text as crud } from "../../crud/messages";
import { dotted } from "../../i18n/format";
import { placeTarget } from "../places/places";
import { text } from "./messages";
import { customerTarget } from "./work";

type CustomerPlace = Api["CustomerPlace"];
const f = fieldKinds<CustomerPlace>();

const customer = f.reference("customerId", customerTarget, { required: true, fixed: true });
const place = f.reference("pickupPlaceId", placeTarget, { required: true, fixed: true });
const fields = [
  customer,
  place,
  f.text("icp", text.icp, { hint: text.icpHint }),
  f.text("contactPhone", text.sitePhone),
];

export const customerPlaces: Descriptor<CustomerPlace> = {
  name: "customersPickupPlaces",
  labels: { list: text.links, create: text.newLink, empty: crud.nothingHere },
  removal: { action: text.unlink, consequence: text.unlinkHint },
  titleOf: (link) => dotted(link.customer.customerName, link.pickupPlace.name),
  sort: { field: "customerId", order: "ASC" },
  columns: fields,
  mainFilters: [customer, place],
  sections: [{ fields }],
};
