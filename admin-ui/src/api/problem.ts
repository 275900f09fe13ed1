import { isKey, t, type Key } from "../i18n/catalogue";

export class Problem extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    readonly errors: Record<string, string> = {},
  ) {
    super(code);
    const key = `problems.${code}`;
    const [first] = Object.values(errors);
    this.message = t(isKey(key) ? key : first ? errorKey(first) : "problems.SERVER_ERROR");
  }
}

export function errorKey(serverKey: string): Key {
  const key = `errors.${serverKey}`;
  return isKey(key) ? key : "errors.invalid";
}

export function messageOf(error: unknown) {
  return error instanceof Problem ? error.message : t("problems.SERVER_ERROR");
}
