import { seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import { shownOnly, type Descriptor, type InputProps } from "../../crud/descriptor";
import { fieldKinds, Flag, Line } from "../../crud/fields";
import { Columns } from "../../crud/Page";
import { t } from "../../i18n/catalogue";
import { formatNumber } from "../../i18n/format";
import { region } from "../../i18n/locale";
import { IcoInput } from "./IcoInput";
import { linkChanges } from "./links";
import { OverdueBanner } from "./Overdue";
import { PlacesInput } from "./PlacesInput";

type Customer = Api["Customer"];
const f = fieldKinds<Customer>();

function LoginInputs({ source, helperText, validate }: InputProps) {
  return (
    <Columns>
      <Line source={`${source}.fullname`} label="common.fullname" {...{ helperText, validate }} />
      <Line
        source={`${source}.email`}
        label="customers.loginEmail"
        helperText={false}
        validate={validate}
      />
    </Columns>
  );
}

const name = f.text("customerName", "customers.name", { required: true });
const ico = f.text("ico", "crud.ico", { Input: IcoInput });
const dic = f.text("dic", "crud.dic");
const email = f.text("email", "customers.contactEmail");
const phone = f.phone("phone", "common.phone");
const street = f.text("street", "crud.street");
const city = f.text("city", "crud.city", { bulk: true });
const postalCode = f.text("postalCode", "crud.postalCode", { bulk: true });
const countries = new Intl.DisplayNames(region, { type: "region" });
const country = f.text("country", "customers.country", {
  required: true,
  initial: () => "CZ",
  bulk: true,
  show: ({ country: code }) => (/^[A-Z]{2}$/.test(code) ? countries.of(code) : code),
});
const dueDays = f.number("dueDays", "crud.dueDays", { shownIf: seesOffice, bulk: true });
const invoiceDetail = f.choice("invoiceDetail", "customers.invoiceDetail", "customers.invoiceBy", {
  required: true,
  initial: () => "place",
  shownIf: seesOffice,
  bulk: true,
});
const vatTreatment = f.choice("vatTreatment", "customers.vatTreatment", "customers.taxedBy", {
  hint: "customers.vatTreatmentHint",
  shownIf: seesOffice,
  bulk: true,
});
const orderNumber = f.text("orderNumber", "invoices.orderNumber");
const note = f.note("note", "customers.internalNote", { shownIf: seesOffice, bulk: true });
const externalId = f.text("externalId", "crud.externalId", { shownIf: seesOffice });
const balance = f.money("balance", "payments.balance", { isUnbroken: true });
const overdueSince = f.day("overdueSince", "payments.overdue");
const isReminderExempt = f.flag("isReminderExempt", "debts.holds.exempt", {
  shownIf: seesOffice,
  bulk: true,
  initial: () => false,
  show: (customer) => customer.isReminderExempt && t("crud.yes"),
});
const placeCount = f.custom("pickupPlaces", "places.list", {
  isNumeric: true,
  show: (customer) => formatNumber(customer.pickupPlaces.length),
});
const linkedPlaces = f.custom("pickupPlaces", "places.list", {
  Input: PlacesInput,
  initial: () => [],
  local: true,
  sets: "linkPlaceIds",
  isWide: true,
  format: (list: Api["Name"][]) => list.map((place) => place.name).join(", "),
});

const isLogin = f.custom("isLogin", "customers.isLogin", {
  Input: Flag,
  local: true,
  sets: "addUserModel",
  isWide: true,
  when: (_, customer) => !customer,
});
const login = {
  Input: LoginInputs,
  isWide: true,
  toApi: ({ fullname, email }: Partial<Api["Person"]>) =>
    fullname?.trim() || email?.trim() ? { fullname, email } : null,
};
const firstLogin = f.custom("addUserModel", "customers.login", {
  ...login,
  required: true,
  when: (values, customer) => !customer && values.isLogin === true,
});
const anotherLogin = f.custom("addUserModel", "customers.login", {
  ...login,
  hint: "customers.addUserHint",
  when: (_, customer) => !!customer,
});

export const customers: Descriptor<Customer> = {
  name: "customers",
  shownIf: seesOffice,
  labels: { list: "customers.list", create: "customers.create", empty: "customers.empty" },
  removal: { action: "crud.deactivate", consequence: "customers.leaves" },
  hasIsActive: true,
  successorOf: (customer) => customer.mergedIntoId,
  titleOf: (customer) => customer.customerName,
  sort: { field: "customerName", order: "ASC" },
  columns: [name, ico, city, email, phone, placeCount, balance],
  moreColumns: [
    dic,
    street,
    postalCode,
    country,
    dueDays,
    vatTreatment,
    invoiceDetail,
    orderNumber,
    note,
    externalId,
    overdueSince,
  ],
  filters: [city, ico, invoiceDetail],
  sections: [
    { fields: [name, ico, email, phone, note] },
    { title: "places.list", fields: [linkedPlaces] },
    { title: "customers.login", fields: [isLogin, firstLogin, anotherLogin] },
    {
      title: "customers.billing",
      fields: [
        street,
        city,
        postalCode,
        country,
        dic,
        vatTreatment,
        dueDays,
        invoiceDetail,
        orderNumber,
      ].concat(isReminderExempt, [balance, overdueSince].map(shownOnly)),
    },
  ],
  Banner: OverdueBanner,
  completePayload: (payload, values, customer) => ({
    ...payload,
    ...linkChanges(customer?.pickupPlaces ?? [], values.pickupPlaces as Api["Name"][]),
  }),
};
