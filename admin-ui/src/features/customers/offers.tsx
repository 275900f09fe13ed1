import { today } from "../../api/installation";
import { seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { agreedPrice } from "../services/PriceInput";
import { bulkRepricing } from "../services/Repricing";
import { serviceTarget } from "../services/services";
import { OfferedSkipNote, SKIP_RATES, skipRateFields } from "../services/skipRates";
import { bulkEffectiveFrom, effectiveFromField } from "../services/terms";
import { OfferNotice, OfferRemovalNotice } from "./offerNotices";
import { customerTarget } from "./work";

type Offer = Api["Offer"];
const f = fieldKinds<Offer>();

const customer = f.reference("customerId", customerTarget, { required: true, shownIf: seesOffice });
const service = f.reference("serviceId", serviceTarget, { required: true });
const price = agreedPrice(
  f.money("price", "crud.price", {
    bulk: true,
    bulkWith: bulkEffectiveFrom,
  }),
);
const skipRates = skipRateFields<Offer>({ when: (values) => !!values.isSkip });
const validity = [
  f.day("validFrom", "crud.validFrom", { initial: today, bulk: true }),
  f.day("validTo", "crud.validTo", { bulk: true }),
];
const hasStarted = (offer?: Offer) => !!offer && (offer.validFrom ?? "") < today();
const effectiveFrom = {
  ...effectiveFromField<Offer>("customers.newPriceHint"),
  when: (_: unknown, offer?: Offer) => hasStarted(offer),
};
const standing = f.custom("standing", "customers.validity", {
  choices: {
    expired: "terms.expired",
    scheduled: "terms.scheduled",
    inForce: "terms.inForce",
  },
  show({ validFrom, validTo }) {
    if (validTo && validTo < today()) return <Tag label={t("terms.expired")} />;
    if (validFrom && validFrom > today()) return <Tag label={t("terms.scheduled")} tone="info" />;
    return <Tag label={t("terms.inForce")} tone="success" />;
  },
});

export const offers: Descriptor<Offer> = {
  name: "offers",
  labels: { list: "customers.offers", create: "customers.newOffer", empty: "customers.noOffers" },
  removal: {
    action: "crud.remove",
    consequence: "customers.offerGoes",
    Notice: OfferRemovalNotice,
  },
  titleOf: (offer) => `${offer.customer.customerName} · ${offer.service.name}`,
  sort: { field: "customerId", order: "ASC" },
  columns: [customer, service, price, ...validity, standing],
  moreColumns: skipRates,
  mainFilters: [customer, service],
  sections: [
    {
      fields: [customer, service, ...validity, price, ...skipRates, effectiveFrom, standing],
      Extra: OfferedSkipNote,
    },
  ],
  completePayload: (payload, _, offer) =>
    ["price", ...SKIP_RATES].some((rate) => rate in payload) && hasStarted(offer)
      ? { effectiveFrom: today(), ...payload }
      : payload,
  Notice: OfferNotice,
  BulkNotice: bulkRepricing("offer", [price]),
};
