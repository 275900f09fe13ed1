import { t, type Key } from "../../i18n/catalogue";
import { fold } from "../../i18n/fold";
import { formatWeekday } from "../../i18n/format";

export interface Mapping {
  columns: Record<string, string | string[]>;
  values: Record<string, string>;
}
/** For each header, a field, or the number of the weekday for which it says yes or no. */
export type Meanings = Record<string, string>;

const WEEKDAYS = ["1", "2", "3", "4", "5", "6", "7"];

// prettier-ignore
const FIELDS: Record<string, Key> = {
  customer: "common.customer", ico: "crud.ico", dic: "crud.dic", email: "common.email", phone: "common.phone",
  billingStreet: "importFields.billingStreet", billingCity: "importFields.billingCity", billingPostalCode: "importFields.billingPostalCode",
  place: "common.place", placeId: "importFields.placeId", street: "crud.street", houseNumber: "importFields.houseNumber", city: "crud.city",
  postalCode: "crud.postalCode", accessNote: "places.accessNote",
  lat: "places.lat", lon: "places.lon", gps: "importFields.gps", x: "importFields.x", y: "importFields.y", crs: "importFields.crs",
  service: "common.service", containerLitres: "services.containerLitres", wasteCode: "services.wasteCode",
  planId: "importFields.planId", occurrence: "importFields.occurrence", quantity: "common.quantity", frequency: "plans.frequency",
  anchor: "importFields.anchor", season: "importFields.season", validFrom: "crud.validFrom", validTo: "crud.validTo", price: "crud.price",
  monthlyFee: "plans.monthlyFee", driver: "common.driver", weekdays: "rules.weekdays",
};

export const fieldChoices = Object.entries(FIELDS).map(
  ([field, label]) => [field, t(label)] as const,
);
export const meaningChoices = [
  ...fieldChoices,
  ...WEEKDAYS.map(
    (day) => [day, t("imports.collectsOn", { day: formatWeekday(Number(day), "long") })] as const,
  ),
];

/** A mapping's meanings for the headers that this file has, and the names of those that it lacks. */
export function meaningsOf({ columns }: Mapping, header: string[]) {
  const pairs = Object.entries(columns)
    .flatMap(([field, column]) =>
      Array.isArray(column)
        ? column.map((name, index) => [name, WEEKDAYS[index]!])
        : [[column, field]],
    )
    .filter(([name]) => name)
    .map(([name, meaning]) => ({
      name: name!,
      found: header.find((each) => fold(each) === fold(name!)),
      meaning: meaning!,
    }));
  return {
    meanings: Object.fromEntries(
      pairs.filter(({ found }) => found).map(({ found, meaning }) => [found, meaning]),
    ) as Meanings,
    missing: pairs.filter(({ found }) => !found).map(({ name }) => name),
  };
}

/** A field has one column, and the weekdays are either one column or seven. */
export function withMeaning(meanings: Meanings, header: string, meaning: string): Meanings {
  const rivals = [
    meaning,
    ...(meaning === "weekdays" ? WEEKDAYS : WEEKDAYS.includes(meaning) ? ["weekdays"] : []),
  ];
  const kept = Object.entries(meanings).filter(
    ([name, other]) => name !== header && !rivals.includes(other),
  );
  return Object.fromEntries(meaning ? [...kept, [header, meaning]] : kept);
}

export function mappingOf(meanings: Meanings, values: Mapping["values"]): Mapping {
  const headerOf = Object.fromEntries(
    Object.entries(meanings).map(([header, meaning]) => [meaning, header]),
  );
  const columns: Mapping["columns"] = Object.fromEntries(
    Object.entries(headerOf).filter(([meaning]) => meaning in FIELDS),
  );
  if (WEEKDAYS.some((day) => day in headerOf))
    columns.weekdays = WEEKDAYS.map((day) => headerOf[day] ?? "");
  return { columns, values };
}
