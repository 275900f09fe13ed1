import type { Api } from "../../api/types";

/** The terms of a plan that decide its money. */
export const PRICES = ["price", "monthlyFee", "pricePerInhabitant", "pricePerTonne"] as const;

type Prices = Partial<Record<keyof Api["ServicePlan"], unknown>>;

export const pricesIn = (terms: Prices) => PRICES.map((name) => terms[name]);

/** Whether it is owed for each day, and not only for pickups. */
export const isChargedByTime = ({ monthlyFee, pricePerInhabitant }: Prices) =>
  Boolean(monthlyFee || pricePerInhabitant);
