import { errorKey, Problem } from "../../api/problem";
import type { Field, Values } from "../descriptor";

const isBlank = (value: unknown) => value == null || (typeof value === "string" && !value.trim());
export const isSame = (a: unknown, b: unknown) =>
  JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

export function isOffered<R>(field: Field<R>, values: Values, record?: R) {
  return field.Input !== undefined && (field.when?.(values, record) ?? true);
}

/** What a form starts with: the record, or the defaults of a new one. */
export function formValues<R>(fields: Field<R>[], record?: R): Values {
  return Object.fromEntries(
    fields
      .filter((field) => field.Input)
      .map((field) => {
        const stored =
          record && field.source in (record as Values)
            ? (record as Values)[field.source]
            : field.initial?.();
        return [
          field.source,
          stored != null && field.toForm ? field.toForm(stored as never) : (stored ?? null),
        ];
      }),
  );
}

export function apiValue<R>(field: Field<R>, typed: unknown) {
  return isBlank(typed) ? null : field.toApi ? field.toApi(typed as never) : typed;
}

/** Only what the user changed. Empty text is left out, unless it was cleared, which is sent as null. */
export function payloadOf<R>(fields: Field<R>[], values: Values, record?: R): Values {
  const before = record ? formValues(fields, record) : {};
  const payload: Values = {};
  for (const field of fields.filter((each) => !each.local && isOffered(each, values, record))) {
    const value = apiValue(field, values[field.source]);
    if (!isSame(value, apiValue(field, before[field.source]))) payload[field.source] = value;
  }
  return payload;
}

/**
 * The server's errors by input, if any is at one of these fields, where a form can show it.
 * A field's own is dropped where one of its parts has the fault.
 */
export function errorsAt(sources: string[], error: unknown) {
  const errors = error instanceof Problem ? error.errors : {};
  const paths = Object.keys(errors);
  if (!paths.some((path) => sources.includes(path.split(".")[0]!))) return undefined;
  const deepest = paths.filter((path) => !paths.some((other) => other.startsWith(`${path}.`)));
  return Object.fromEntries(deepest.map((path) => [path, errorKey(errors[path]!)]));
}
