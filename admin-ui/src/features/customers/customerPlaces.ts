import { seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { dotted } from "../../i18n/format";
import { placeTarget } from "../places/places";
import { customerTarget } from "./work";

type CustomerPlace = Api["CustomerPlace"];
const f = fieldKinds<CustomerPlace>();

const customer = f.reference("customerId", customerTarget, { required: true, fixed: true });
const place = f.reference("pickupPlaceId", placeTarget, { required: true, fixed: true });
const fields = [
  customer,
  place,
  f.text("icp", "customers.icp", { hint: "customers.icpHint" }),
  f.text("contactPhone", "customers.sitePhone"),
];

export const customerPlaces: Descriptor<CustomerPlace> = {
  name: "customersPickupPlaces",
  shownIf: seesOffice,
  labels: { list: "customers.links", create: "customers.newLink", empty: "crud.nothingHere" },
  removal: { action: "customers.unlink", consequence: "customers.unlinkHint" },
  titleOf: (link) => dotted(link.customer.customerName, link.pickupPlace.name),
  sort: { field: "customerId", order: "ASC" },
  columns: fields,
  mainFilters: [customer, place],
  sections: [{ fields }],
};
