import { errorKey, Problem } from "../../api/problem";
import type { Values } from "../../crud/descriptor";
import { parseDecimal } from "../../i18n/format";

const ADDRESS = ["street", "city", "postalCode"];
const CUSTOMER = ["customerName", "ico", "dic", "country", "email", "phone", ...ADDRESS];
const WITH_INPUTS = [
  ...["customerName", "ico", "dic", "email", "phone", ...ADDRESS],
  ...["pickupPlaceId", "serviceId", "date", "quantity", "note"],
];

const filled = (values: Values, names: string[]) =>
  Object.fromEntries(names.map((name) => [name, values[name]]).filter(([, value]) => value));

export const hasNewPlace = (values: Values) => !values.customerId || !!values.isNewPlace;

/** Where the truck goes: the customer's own address, unless another is typed. */
export const siteOf = (values: Values): Record<string, string | undefined> =>
  filled(values.isElsewhere ? ((values.site as Values | null) ?? {}) : values, ADDRESS);

export function bodyOf(values: Values) {
  const site = siteOf(values);
  const place = { name: site.street, ...site, lat: values.siteLat, lon: values.siteLon };
  return {
    ...filled(values, ["customerId", "serviceId", "date", "note", "driverId"]),
    ...(!values.customerId && { customer: filled(values, CUSTOMER) }),
    ...(hasNewPlace(values) ? { place } : { pickupPlaceId: values.pickupPlaceId }),
    ...(!values.isSkip && {
      quantity: parseDecimal(String(values.quantity)),
      isExpress: !!values.isExpress,
    }),
  };
}

/** The server's errors by the form's inputs, if any is at one. */
export function errorsOf(error: unknown, values: Values) {
  const errors: Values = {};
  for (const [path, key] of Object.entries(error instanceof Problem ? error.errors : {})) {
    const name = path === "place.name" ? "street" : path.split(".").at(-1)!;
    const isOfSite = path.startsWith("place.") && values.isElsewhere;
    if (WITH_INPUTS.includes(name)) errors[isOfSite ? `site.${name}` : name] = errorKey(key);
  }
  return Object.keys(errors).length ? errors : undefined;
}

/** What was searched for in vain is the caller's phone, IČO, e-mail or name. */
export function callerFrom(searched: string) {
  if (/^\d{8}$/.test(searched)) return { ico: searched };
  if (/^\+?[\d\s()./-]+$/.test(searched)) return { phone: searched };
  return searched.includes("@") ? { email: searched } : { customerName: searched };
}
