import { RadioButtonGroupInput } from "react-admin";
import { post } from "../../api/client";
import type { Api } from "../../api/types";
import type { InputProps, Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { ActionDialog } from "../../crud/form/DialogButton";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { addDays, weekdayOf } from "../../i18n/days";
import { formatDay } from "../../i18n/format";
import { text as plans } from "../plans/messages";
import { text } from "./messages";

export type Holiday = Api["Holiday"];
const f = fieldKinds<Api["Closure"]>();
const choices = Object.entries(text.choices).map(([id, name]) => ({ id, name }));

const Choices = ({ source, label }: InputProps) => (
  <RadioButtonGroupInput {...{ source, label, choices }} row={false} helperText={text.ordersStay} />
);

export function HolidayDialog({ holiday: { date, name }, onClose }: { holiday: Holiday; onClose(): void }) {
  const nearby = useApi<Api["Closure"][]>("closures", {
    fromDate: date,
    toDate: addDays(date, 5 - Math.min(5, weekdayOf(date))),
  });
  if (!nearby.isFetchedAfterMount || !nearby.data) return null;
  const forEveryone = nearby.data.filter(
    ({ serviceIds, pickupPlaceIds }) => !serviceIds.length && !pickupPlaceIds.length,
  );
  const own = forEveryone.find((closure) => closure.date === date);
  // A slide is one closure a day, all with the same note.
  const chosen = forEveryone.filter((closure) => closure === own || (own?.note && closure.note === own.note));
  const stored = !own ? "usual" : chosen.length > 1 ? "slide" : own.movedTo ? "move" : "drop";
  const fields = [
    f.custom("choice", text.onHoliday, { Input: Choices, initial: () => stored }),
    f.day("movedTo", plans.movedTo, {
      required: true,
      initial: () => own?.movedTo ?? addDays(date, 1),
      when: ({ choice }) => choice === "move",
    }),
  ];

  async function decide({ choice, movedTo }: Values, key: string) {
    if (choice === stored && choice !== "move") return;
    if (chosen.length) await post("closures/bulk", { action: "delete", ids: chosen.map(({ id }) => id) });
    if (choice !== "usual")
      await post(choice === "slide" ? "closures/slide" : "closures", { date, movedTo, note: name }, key);
  }

  return (
    <ActionDialog
      title={`${name}, ${formatDay(date)}`}
      label={t(common.save)}
      fields={fields}
      act={decide}
      onClose={onClose}
    />
  );
}
