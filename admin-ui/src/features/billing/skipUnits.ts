import type { Api } from "../../api/types";
import { formatDays, formatDistance, formatExactly, formatNumber } from "../../i18n/format";

export const inTonnes = (kg: number) => `${formatExactly(kg / 1000)}\u00a0t`;

/** What a skip's charge is for, with its unit. A refund's is negative. */
export function skipUnitsOf({ kind, skipUnits, billedKg, unitPrice }: Api["Charge"]) {
  if (skipUnits === null) return null;
  if (billedKg !== null) return inTonnes(billedKg);
  const units = Number(unitPrice) < 0 ? -skipUnits : skipUnits;
  if (kind === "skipRent") return formatDays(units);
  if (kind === "skipDistance") return formatDistance(units * 1000, 3);
  return formatNumber(units);
}
