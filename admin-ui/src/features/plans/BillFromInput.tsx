import { useParams } from "react-router";
import { today } from "../../api/installation";
import type { InputProps, Values } from "../../crud/descriptor";
import { Day } from "../../crud/fields";
import type { Key } from "../../i18n/catalogue";
import { monthStart } from "../../i18n/days";
import { isChargedByTime } from "./prices";

const isFeeBackdated = (billFrom: unknown, { validFrom, ...terms }: Values) =>
  !billFrom && isChargedByTime(terms) && validFrom && String(validFrom) < monthStart(today())
    ? ("plans.feeSince" satisfies Key)
    : undefined;

/** An old contract that is entered with its real start must not bill years of fees by oversight. */
export function BillFromInput(props: InputProps) {
  return <Day {...props} validate={useParams().id ? undefined : isFeeBackdated} />;
}
