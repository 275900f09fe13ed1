import { DialogButton } from "../../crud/form/DialogButton";
import { text as crud } from "../../crud/messages";
import { t } from "../../i18n/catalogue";
import { words } from "./messages";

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
      label={t(crud.remove)}
      title={name}
      explanation={t(words.untilReload)}
      button={isQuiet ? { variant: "text", size: "small" } : {}}
      act={act}
    />
  );
}
