import { t, type Key } from "../../i18n/catalogue";
import { region } from "../../i18n/locale";

const dollars = new Intl.NumberFormat(region, {
  style: "currency",
  currency: "USD",
  currencyDisplay: "narrowSymbol",
  trailingZeroDisplay: "stripIfInteger",
});
const moments = new Intl.DateTimeFormat(region, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "numeric",
});
const percents = new Intl.NumberFormat(region, { style: "percent" });

export const formatDollars = (amount: number) => dollars.format(amount);
export const formatMoment = (instant: string) => moments.format(new Date(instant));
export const formatPercent = (percent: number) => percents.format(percent / 100);
export const titleAt = (link: string) => t(`samples.titles.${link}` as Key);
export const parentAt = (path: string) => ({ title: titleAt(path), path });
