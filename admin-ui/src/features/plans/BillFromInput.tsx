import { useParams } from "react-router";
import { today } from "../../api/installation";
import type { InputProps, Values } from "../../crud/descriptor";
import { Day } from "../../crud/fields";
import { monthStart } from "../../i18n/days";
import { text } from "./messages";

const isFeeBackdated = (billFrom: unknown, { monthlyFee, validFrom }: Values) =>
  !billFrom && monthlyFee && validFrom && String(validFrom) < monthStart(today())
    ? text.feeSince
    : undefined;

/** An old contract that is entered with its real start must not bill years of fees by oversight. */
export function BillFromInput(props: InputProps) {
  return <Day {...props} validate={useParams().id ? undefined : isFeeBackdated} />;
}
