import { RadioButtonGroupInput } from "react-admin";
import { post } from "../../api/client";
import type { Api } from "../../api/types";
import type { InputProps, Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { ActionDialog } from "../../crud/form/DialogButton";
import { useApi } from "../../crud/useApi";
import { keysIn, t, type Key } from "../../i18n/catalogue";
import { addDays } from "../../i18n/days";
import { formatDay } from "../../i18n/format";

export type Holiday = Api["Holiday"];
const f = fieldKinds<Api["Closure"]>();

const Choices = ({ source, label }: InputProps) => (
  <RadioButtonGroupInput
    source={source}
    label={label}
    choices={Object.entries(keysIn("calendar.choices")).map(([id, name]) => ({ id, name }))}
    row={false}
    helperText={"calendar.ordersStay" satisfies Key}
  />
);

function choiceOf(closure?: Api["Closure"]) {
  if (!closure) return "usual";
  return closure.movedTo ? "move" : "drop";
}

export function HolidayDialog({
  holiday: { date, name },
  onClose,
}: {
  holiday: Holiday;
  onClose(): void;
}) {
  const onTheDay = useApi<Api["Closure"][]>("closures", { date });
  const slide = useApi<Api["Closure"][]>("closures", { slideOf: date });
  if (!onTheDay.isFetchedAfterMount || !slide.isFetchedAfterMount || !onTheDay.data || !slide.data)
    return null;
  // Of several closures for everyone, the newest applies.
  const own = onTheDay.data.findLast(
    ({ serviceIds, pickupPlaceIds }) => !serviceIds.length && !pickupPlaceIds.length,
  );
  const stored = slide.data.length ? "slide" : choiceOf(own);
  const fields = [
    f.custom("choice", "calendar.onHoliday", { Input: Choices, initial: () => stored }),
    f.day("movedTo", "plans.movedTo", {
      required: true,
      initial: () => own?.movedTo ?? addDays(date, 1),
      when: ({ choice }) => choice === "move",
    }),
  ];

  async function decide({ choice, movedTo }: Values, key: string) {
    if (choice === stored && choice !== "move") return;
    await post("closures/holiday", { date, choice, movedTo, note: name }, key);
  }

  return (
    <ActionDialog
      title={`${name}, ${formatDay(date)}`}
      label={t("common.save")}
      fields={fields}
      act={decide}
      onClose={onClose}
    />
  );
}
