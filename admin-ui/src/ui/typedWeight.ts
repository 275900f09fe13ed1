import type { Api } from "../api/types";

/** Whether a report must give its weight. One that comes from a ticket is not asked for. */
export const needsTypedWeight = ({ billBy, weightFrom }: Api["ServiceSummary"]) =>
  billBy === "weight" && weightFrom !== "ticket";
