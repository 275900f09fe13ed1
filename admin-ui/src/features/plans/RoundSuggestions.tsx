import { Chip, Typography } from "@mui/material";
import { useController, useFormContext, useWatch } from "react-hook-form";
import { get, post } from "../../api/client";
import { today } from "../../api/installation";
import { messageOf } from "../../api/problem";
import type { Api } from "../../api/types";
import type { InputProps, Values } from "../../crud/descriptor";
import { Row } from "../../crud/Row";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatNumber, formatWeekday } from "../../i18n/format";
import { region } from "../../i18n/locale";
import { showFailure } from "../../ui/toastStore";
import type { Rule } from "./rules";

type Suggestion = Api["RoundSuggestion"];

const MOST_SHOWN = 5;

const weekdaysOf = (rules: Rule[]) => [...new Set(rules.flatMap((rule) => rule.weekdays ?? []))];

/** The rounds to which a new plan adds least. One click takes the day and the round. */
export function RoundSuggestions({ source, label }: InputProps) {
  const { pickupPlaceId, serviceId, rules } = useWatch();
  const { setValue } = useFormContext();
  const { field } = useController({ name: source });
  const suggestions = useSuggestions(pickupPlaceId, serviceId);
  const weekdays = weekdaysOf(rules);
  // A plan with several days keeps them, and takes a round for each.
  const offered = suggestions.filter(
    (each) => weekdays.length < 2 || weekdays.includes(each.weekday),
  );
  const taken: Suggestion[] = field.value ?? [];
  const isTaken = ({ roundId, weekday }: Suggestion) =>
    weekdays.includes(weekday) && taken.some((each) => each.roundId === roundId);

  function toggle(chosen: Suggestion) {
    const others = taken.filter((each) => each.weekday !== chosen.weekday && isTaken(each));
    if (isTaken(chosen)) return field.onChange(others);
    field.onChange([...others, chosen]);
    if (weekdays.length > 1) return;
    const moved = rules.map((rule: Rule) => onDayOf(chosen, rule));
    setValue("rules", moved, { shouldDirty: true, shouldValidate: true });
  }

  const shown = offered.filter((each, rank) => rank < MOST_SHOWN || isTaken(each));
  if (!shown.length || !rules.some((rule: Rule) => rule.weekdays)) return null;
  return (
    <Row role="group" aria-label={t(label)}>
      <Typography color="textSecondary">{t(label)}</Typography>
      {shown.map((each) => (
        <Chip
          key={each.roundId}
          label={describe(each)}
          color={isTaken(each) ? "primary" : "default"}
          aria-pressed={isTaken(each)}
          onClick={() => toggle(each)}
        />
      ))}
    </Row>
  );
}

function useSuggestions(placeId?: number, serviceId?: number) {
  const fresh = { placeholderData: undefined };
  const { data: place } = useApi<Api["PickupPlace"]>(`pickupPlaces/${placeId}`, undefined, {
    enabled: !!placeId,
    ...fresh,
  });
  const { lat, lon } = place ?? {};
  const { data = [] } = useApi<Suggestion[]>(
    "rounds/suggest",
    { lat, lon, serviceId },
    { enabled: lat != null && lon != null && !!serviceId, ...fresh },
  );
  return data;
}

function onDayOf({ weekday, weeks }: Suggestion, rule: Rule): Rule {
  if (!rule.weekdays) return rule;
  const takesParity = weeks !== "all" && ["evenWeek", "oddWeek"].includes(rule.every);
  return { ...rule, weekdays: [weekday], every: takesParity ? `${weeks}Week` : rule.every };
}

/** Such as "Úterý, Sever, +3 min". */
function describe({ weekday, weeks, name, addedMinutes, isOverfull }: Suggestion) {
  const day = formatWeekday(weekday, "long").replace(/^./, (first) =>
    first.toLocaleUpperCase(region),
  );
  const parity = weeks === "all" ? "" : ` (${t(`week.${weeks}`).toLocaleLowerCase(region)})`;
  const added = `${day}${parity}, ${name}, +${formatNumber(addedMinutes)} min`;
  return dotted(added, isOverfull && t("week.overfull"));
}

/** The plan is saved by now, so a failure only says that it is in no round. */
export async function joinRounds(plan: Api["ServicePlan"], values: Values) {
  const weekdays = weekdaysOf(plan.rules);
  const taken = (values.rounds as Suggestion[] | null) ?? [];
  for (const { roundId, weekday } of taken.filter((each) => weekdays.includes(each.weekday))) {
    try {
      const { validFrom } = await get<Api["Round"]>(`rounds/${roundId}`);
      const { skipped } = await post<Api["MoveOutcome"]>("rounds/move", {
        stops: [{ servicePlanId: plan.id, weekday }],
        roundId,
        fromDate: validFrom > today() ? validFrom : today(),
      });
      for (const { reason } of skipped)
        showFailure(`${t("week.notJoined")} ${t(`week.because.${reason}`)}`);
    } catch (error) {
      showFailure(`${t("week.notJoined")} ${messageOf(error)}`);
    }
  }
}
