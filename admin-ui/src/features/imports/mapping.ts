import type { Api } from "../../api/types";
import { t, type Key } from "../../i18n/catalogue";
import { fold } from "../../i18n/fold";
import { formatWeekday } from "../../i18n/format";
import type { Rule } from "../plans/rules";

export interface Mapping {
  columns: Record<string, string | string[]>;
  values: Record<string, string>;
  /** The rules that a person has picked for schedules that cannot be read. */
  wordings?: Record<string, Rule[]>;
  /** The numbers of the header's rows, if a person has chosen them. */
  header?: number[];
}
/** For each header, a field, or the number of the weekday for which it says yes or no. */
export type Meanings = Record<string, string>;

const WEEKDAYS = ["1", "2", "3", "4", "5", "6", "7"];

export const ENCODINGS: Record<string, string> = {
  utf_8: "UTF-8",
  utf_16: "UTF-16",
  cp1250: "Windows-1250",
  cp1252: "Windows-1252",
  iso8859_2: "ISO 8859-2",
  cp852: "DOS 852",
};

// prettier-ignore
const FIELDS: Record<string, Key> = {
  customer: "common.customer", ico: "crud.ico", dic: "crud.dic", email: "common.email", phone: "common.phone",
  firstName: "importFields.firstName", surname: "importFields.surname",
  billingStreet: "importFields.billingStreet", billingCity: "importFields.billingCity", billingPostalCode: "importFields.billingPostalCode",
  place: "common.place", placeId: "importFields.placeId", street: "crud.street", houseNumber: "importFields.houseNumber",
  orientationNumber: "importFields.orientationNumber", provisionalNumber: "importFields.provisionalNumber",
  city: "crud.city", cityPart: "importFields.cityPart", postalCode: "crud.postalCode", accessNote: "places.accessNote",
  lat: "places.lat", lon: "places.lon", gps: "importFields.gps", x: "importFields.x", y: "importFields.y", crs: "importFields.crs",
  service: "common.service", containerLitres: "services.containerLitres", wasteCode: "services.wasteCode",
  planId: "importFields.planId", occurrence: "importFields.occurrence", quantity: "common.quantity", frequency: "plans.frequency",
  week: "importFields.week", summerFrequency: "importFields.summerFrequency", winterFrequency: "importFields.winterFrequency",
  anchor: "importFields.anchor", season: "importFields.season", validFrom: "crud.validFrom", validTo: "crud.validTo", price: "crud.price",
  monthlyFee: "plans.monthlyFee", quarterlyFee: "plans.quarterlyFee", yearlyFee: "plans.yearlyFee", billing: "plans.billing",
  pricePerInhabitant: "villages.perInhabitant", pricePerTonne: "villages.perTonne", inhabitants: "villages.inhabitants",
  driver: "common.driver", weekdays: "rules.weekdays",
  round: "rounds.one", roundOrder: "rounds.orderIn",
};

export const fieldLabel = (field: string) => t(FIELDS[field]!);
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
        ? column.map((name, index) => [name, column.length === 7 ? WEEKDAYS[index]! : field])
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

/** A field has one column. The weekdays have columns of names, or else seven of yes and no. */
export function withMeaning(meanings: Meanings, header: string, meaning: string): Meanings {
  let rivals = [meaning];
  if (meaning === "weekdays") rivals = WEEKDAYS;
  if (WEEKDAYS.includes(meaning)) rivals = [meaning, "weekdays"];
  const kept = Object.entries(meanings).filter(
    ([name, other]) => name !== header && !rivals.includes(other),
  );
  return Object.fromEntries(meaning ? [...kept, [header, meaning]] : kept);
}

/** The mapping with other columns, and all else as it is. */
export function mappingOf(meanings: Meanings, mapping: Mapping): Mapping {
  const headerOf = Object.fromEntries(
    Object.entries(meanings).map(([header, meaning]) => [meaning, header]),
  );
  const columns: Mapping["columns"] = Object.fromEntries(
    Object.entries(headerOf).filter(([meaning]) => meaning in FIELDS),
  );
  const ofDayNames = Object.keys(meanings).filter((header) => meanings[header] === "weekdays");
  if (ofDayNames.length > 1) columns.weekdays = ofDayNames;
  if (WEEKDAYS.some((day) => day in headerOf))
    columns.weekdays = WEEKDAYS.map((day) => headerOf[day] ?? "");
  return { ...mapping, columns };
}

export function examplesOf({ header, sample }: Api["SheetPreview"], column: string, most: number) {
  const position = header.indexOf(column);
  const values = new Set(sample.map((cells) => cells[position]).filter(Boolean));
  return [...values].slice(0, most).join(" · ");
}
