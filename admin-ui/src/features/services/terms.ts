/** Terms that change from a date on, as those of services and plans do. */

import { today } from "../../api/installation";
import type { Field, Values } from "../../crud/descriptor";
import { Day } from "../../crud/fields";
import { isSame } from "../../crud/form/payload";
import { t, type Key } from "../../i18n/catalogue";
import { dotted, formatDay } from "../../i18n/format";

export interface Terms {
  effectiveFrom?: string | null;
}
export type TermField = Field<never>;

/** When an edit of a stored record's terms starts. */
export function effectiveFromField<R>(hint: Key): Field<R> {
  return {
    source: "effectiveFrom",
    label: "terms.effectiveFrom",
    hint,
    Input: Day,
    when: (_, record) => !!record,
  };
}

/** The same, beside a field that is changed on many records at once. */
export const bulkEffectiveFrom: TermField = {
  source: "effectiveFrom",
  label: "terms.effectiveFrom",
  hint: "terms.bulkHint",
  Input: Day,
  required: true,
  initial: today,
};

const valueOf = (terms: Terms | undefined, { source, usual }: TermField) =>
  (terms as Values | undefined)?.[source] ?? usual;

export const changedFields = (fields: TermField[], terms: Terms, before?: Terms) =>
  fields.filter((field) => !isSame(valueOf(terms, field), valueOf(before, field)));

/** Only what differs from the terms before. Without those, all that is set. */
export function describeChange(fields: TermField[], terms: Terms, before?: Terms) {
  const isIdleDefault = (field: TermField) =>
    valueOf(terms, field) === field.initial?.() && field.when?.(terms as Values) === false;
  const changed = changedFields(fields, terms, before).filter((field) => !isIdleDefault(field));
  return dotted(
    ...changed.map((field) => {
      const value = valueOf(terms, field);
      const words = value == null ? "–" : field.format!(value as never);
      // A plan's rules read as a sentence, which needs no label.
      return Array.isArray(value) ? words : `${t(field.label)}: ${words}`;
    }),
  );
}

export const fromDay = (day: string, what: string) =>
  `${t("terms.since", { day: formatDay(day) })}: ${what}`;

/** For a record's history. */
export function describeTimeline(fields: TermField[], timeline: Terms[]) {
  const entries = timeline.map((terms, index) => {
    const change = describeChange(fields, terms, timeline[index - 1]);
    return terms.effectiveFrom ? fromDay(terms.effectiveFrom, change) : change;
  });
  return entries.join("; ");
}

export const isScheduled = ({ effectiveFrom }: Terms) => !!effectiveFrom && effectiveFrom > today();

/** Each change that has yet to start, in words. */
export function scheduledChanges(fields: TermField[], timeline: Terms[]) {
  return timeline.flatMap((terms, index) =>
    index > 0 && isScheduled(terms)
      ? [{ day: terms.effectiveFrom!, what: describeChange(fields, terms, timeline[index - 1]) }]
      : [],
  );
}
