import { DialogButton } from "../../crud/form/DialogButton";
import { t } from "../../i18n/catalogue";

export function RemoveButton({
  name,
  isQuiet,
  act,
}: {
  name: string;
  isQuiet?: boolean;
  act(): Promise<unknown>;
}) {
  return (
    <DialogButton
      isDangerous
      label={t("crud.remove")}
      title={name}
      explanation={t("samples.words.untilReload")}
      button={isQuiet ? { variant: "text", size: "small" } : {}}
      act={act}
    />
  );
}
