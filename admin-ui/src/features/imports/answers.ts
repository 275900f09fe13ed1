import type { Rule } from "../plans/rules";

const hasWeekdays = (rule: Rule) => rule.every !== "dates" && rule.dayOfMonth === undefined;

/** To show an answer that leaves the weekdays to each row. */
export const onWeekdays = (rules: Rule[], weekdays: number[]): Rule[] =>
  rules.map((rule) => (hasWeekdays(rule) && !rule.weekdays?.length ? { ...rule, weekdays } : rule));

/** A rule on the very weekdays of the example row leaves them to each row. */
export const forAnyWeekdays = (rules: Rule[], example: number[]): Rule[] =>
  rules.map(({ weekdays, ...rule }) =>
    !weekdays || (example.length > 0 && weekdays.join() === example.join())
      ? rule
      : { ...rule, weekdays },
  );
