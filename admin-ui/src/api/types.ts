import type { components } from "./generated";

/** The shapes of the API, generated from its OpenAPI document by `scripts/api-types`. */
export type Api = components["schemas"];

export const TABS = { ALL: 1, TODAY: 2, WEEK: 3, TOMORROW: 4, PAST: 5 } as const;
export const TAB_ORDER = ["TODAY", "TOMORROW", "WEEK", "PAST", "ALL"] as const;
