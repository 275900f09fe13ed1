import { post } from "../../api/client";
import type { Api } from "../../api/types";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { t } from "../../i18n/catalogue";
import { formatKilograms } from "../../i18n/format";
import { KilogramsInput } from "../pickups/KilogramsInput";

interface Props {
  ticket: Api["Weighing"];
  share: Api["Share"];
  place: string;
}

export function FixShare({ ticket, share: { pickupId, fixedKg }, place }: Props) {
  const kg = fieldKinds<Api["Share"]>().number("kg", "common.weight", {
    initial: () => fixedKg,
    hint: "weighings.fixHint",
    Input: KilogramsInput,
  });
  return (
    <DialogButton
      button={{ size: "small", variant: "text" }}
      label={t("weighings.fix")}
      submitLabel={t("common.save")}
      title={place}
      explanation={t("weighings.fixExplanation", { weight: formatKilograms(ticket.netKg!) })}
      fields={[kg]}
      act={(payload, key) =>
        post(
          `weighings/${ticket.id}/share`,
          { kg: null, ...payload, pickupId, version: ticket.version },
          key,
        )
      }
    />
  );
}
