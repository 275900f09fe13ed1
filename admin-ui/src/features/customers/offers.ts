import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { text as crud } from "../../crud/messages";
import { serviceTarget } from "../services/services";
import { text } from "./messages";
import { customerTarget } from "./work";

type Offer = Api["Offer"];
const f = fieldKinds<Offer>();

const customer = f.reference("customerId", customerTarget, { required: true, adminOnly: true });
const service = f.reference("serviceId", serviceTarget, { required: true });
const price = f.money("price", crud.price, { required: true, bulk: true });
const validity = [
  f.day("validFrom", crud.validFrom, { initial: today, bulk: true }),
  f.day("validTo", crud.validTo, { bulk: true }),
];

export const offers: Descriptor<Offer> = {
  name: "offers",
  labels: { list: text.offers, create: text.newOffer, empty: text.noOffers },
  removal: { action: crud.remove, consequence: text.offerGoes },
  titleOf: (offer) => `${offer.customer.customerName} · ${offer.service.name}`,
  sort: { field: "customerId", order: "ASC" },
  columns: [customer, service, price, ...validity],
  mainFilters: [customer, service],
  sections: [{ fields: [customer, service, ...validity, price] }],
};
