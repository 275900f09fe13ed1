import { isSame } from "../../crud/form/payload";
import { addDays } from "../../i18n/days";

interface Price {
  validFrom: string;
  price: string;
}

/** The days from the first to the last on which two price lists disagree. No `toDate` means for ever. */
export function repricedPeriod(before: Price[], after: Price[]) {
  const days = [...new Set([...before, ...after].map(({ validFrom }) => validFrom))].sort();
  const differs = (day: string) => !isSame(priceOn(before, day), priceOn(after, day));
  const fromDate = days.find(differs);
  if (!fromDate) return undefined;
  const agreesAgain = days[days.findLastIndex(differs) + 1];
  return { fromDate, toDate: agreesAgain && addDays(agreesAgain, -1) };
}

function priceOn(prices: Price[], day: string) {
  const started = prices.filter(({ validFrom }) => validFrom <= day);
  const latest = started.toSorted((a, b) => a.validFrom.localeCompare(b.validFrom)).at(-1);
  return latest && Number(latest.price);
}
