type Code = string | null | undefined;

/** The star of a hazardous waste may be written or not, as on the server. */
export const sameWasteCode = (a: Code, b: Code) => a?.replace("*", "") === b?.replace("*", "");
