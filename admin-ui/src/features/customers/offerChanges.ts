import type { Api } from "../../api/types";
import type { Values } from "../../crud/descriptor";
import { addDays } from "../../i18n/days";
import { wholeDay, type Reach } from "../services/Repricing";
import { SKIP_RATES } from "../services/skipRates";

type Offer = Api["Offer"];

/** The work that a new offer, or an edit of a stored one, would reach. */
export function repricedByOffer(stored: Offer | undefined, edit: Values): Reach[] {
  const edited = { ...stored, ...edit } as Offer;
  if (!edited.customerId || !edited.serviceId) return [];
  const now = daysOf(edited);
  if (!stored) return [now];
  const before = daysOf(stored);
  if ("customerId" in edit || "serviceId" in edit) return [before, now];

  const reaches = [];
  if (before.fromDate !== now.fromDate) {
    const [first, second] = [before.fromDate ?? "", now.fromDate ?? ""].sort();
    reaches.push({ ...now, fromDate: first || undefined, toDate: addDays(second!, -1) });
  }
  if (before.toDate !== now.toDate) {
    // Sorting puts a missing end last.
    const [first, second] = [before.toDate, now.toDate].sort();
    reaches.push({ ...now, fromDate: addDays(first!, 1), toDate: second });
  }
  if (["price", ...SKIP_RATES].some((rate) => rate in edit)) {
    const since = [now.fromDate ?? "", wholeDay(edit.effectiveFrom) ?? ""].sort()[1];
    reaches.push({ ...now, fromDate: since || undefined });
  }
  return reaches;
}

function daysOf({ customerId, serviceId, validFrom, validTo }: Offer): Reach {
  return {
    of: "offer",
    customerId,
    serviceId,
    fromDate: wholeDay(validFrom),
    toDate: wholeDay(validTo),
  };
}
