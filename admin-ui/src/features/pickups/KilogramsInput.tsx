import type { InputProps } from "../../crud/descriptor";
import { Decimal } from "../../crud/fields";
import { t } from "../../i18n/catalogue";
import { editableDecimal } from "../../i18n/format";
import { doubtAbout } from "../../i18n/weights";

function unambiguous(typed: unknown) {
  const doubt = doubtAbout(String(typed ?? ""));
  if (!doubt) return undefined;
  const [large, small] = doubt.answers.map(editableDecimal);
  return `${doubt.question} ${t("pickups.typeOneOf", { large, small })}`;
}

/** A weight. It asks about "1.250", as the driver's page does. */
export function KilogramsInput({ validate, ...input }: InputProps) {
  const validators = validate ? [validate, unambiguous] : [unambiguous];
  return <Decimal {...input} validate={validators as never} />;
}
