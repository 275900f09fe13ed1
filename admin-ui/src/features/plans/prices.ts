import type { Api } from "../../api/types";

/** A plan has at most one of them. */
export const FEES = ["monthlyFee", "quarterlyFee", "yearlyFee"] as const;
export const PRICES = ["price", ...FEES, "pricePerInhabitant", "pricePerTonne"] as const;

type Prices = Partial<Record<keyof Api["ServicePlan"], unknown>>;

export const pricesIn = (terms: Prices) => PRICES.map((name) => terms[name]);

/** Whether it is owed for each day, and not only for pickups. */
export const isChargedByTime = (terms: Prices) =>
  FEES.some((name) => terms[name]) || Boolean(terms.pricePerInhabitant);
