import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { plural, t, type NameIn } from "../../i18n/catalogue";
import { formatDay, formatDayOfYear, formatList, formatWeekday } from "../../i18n/format";

export type Rule = Pick<Api["Rule"], "every"> & Partial<Api["Rule"]>;
export type RuleKind = Exclude<Rule["every"], "month"> | "nthWeekday" | "dayOfMonth";
export type Preset = NameIn<"rules.presets">;

export const SUMMER = { from: "04-01", to: "10-31" };
const WINTER = { from: "11-01", to: "03-31" };

export function kindOf(rule: Rule): RuleKind {
  return rule.every !== "month"
    ? rule.every
    : rule.dayOfMonth === undefined
      ? "nthWeekday"
      : "dayOfMonth";
}

/** A rule of another kind that keeps what still applies. */
export function asKind(kind: RuleKind, { weekdays = [], season }: Partial<Rule> = {}): Rule {
  const shapes: Partial<Record<RuleKind, Rule>> = {
    nWeeks: { every: "nWeeks", weekdays, interval: 2, anchor: today() },
    nthWeekday: { every: "month", weekdays, ordinal: 1 },
    dayOfMonth: { every: "month", dayOfMonth: 1 },
    dates: { every: "dates", dates: [] },
  };
  return {
    ...(shapes[kind] ?? { every: kind as Rule["every"], weekdays }),
    ...(season && { season }),
  };
}

export function presetRules(preset: Preset, current: Rule[]): Rule[] {
  const { weekdays } = current[0] ?? {};
  if (preset === "onCall") return [];
  if (preset !== "seasons") return [asKind(preset, { weekdays })];
  return [
    asKind("week", { weekdays, season: SUMMER }),
    asKind("evenWeek", { weekdays, season: WINTER }),
  ];
}

export const isComplete = (rule: Rule) => rule.weekdays?.length !== 0 && rule.dates?.length !== 0;

export function sentenceOf(rules: Rule[]) {
  return rules.length ? rules.map(inSeason).join("; ") : t("rules.presets.onCall");
}

function inSeason(rule: Rule) {
  if (!rule.season) return recurrence(rule);
  const [from, to] = [rule.season.from, rule.season.to].map((day) =>
    formatDayOfYear(`2000-${day}`),
  );
  return t("rules.says.season", { rule: recurrence(rule), from, to });
}

function recurrence(rule: Rule) {
  const { weekdays = [] } = rule;
  const days = formatList(
    weekdays.map((day) => formatWeekday(day, weekdays.length > 2 ? "short" : "long")),
  );
  const kind = kindOf(rule);
  switch (kind) {
    case "nWeeks":
      return plural("rules.says.nWeeks", rule.interval!, {
        days,
        anchor: formatDay(rule.anchor!),
      });
    case "nthWeekday":
      return t("rules.says.nthWeekday", {
        days,
        ordinal: t(`rules.ordinals.${rule.ordinal as 1}`),
      });
    case "dayOfMonth":
      return t("rules.says.dayOfMonth", { day: rule.dayOfMonth });
    case "dates":
      return rule.dates!.map(formatDay).join(", ");
    default:
      if (kind === "week" && weekdays.length === 7) return t("rules.says.daily");
      return t("rules.says.weekly", { weeks: t(`rules.presets.${kind}`), days });
  }
}
