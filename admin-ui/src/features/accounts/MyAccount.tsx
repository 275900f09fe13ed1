import { FormControlLabel, MenuItem, Stack, Switch, TextField, Typography } from "@mui/material";
import { changeCredentials, put } from "../../api/client";
import { installation } from "../../api/installation";
import type { Api } from "../../api/types";
import type { Field } from "../../crud/descriptor";
import { DialogButton } from "../../crud/form/DialogButton";
import { Section } from "../../crud/Page";
import { useAction, useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { languageName, locale, LOCALES } from "../../i18n/locale";
import { changeLanguage } from "../../ui/LanguageSelect";
import { showSuccess } from "../../ui/toastStore";
import { Totp } from "./Totp";
import { useOwnAccount } from "./useOwnAccount";
import { currentPassword, Password } from "./users";

const passwords: Field<never>[] = [
  currentPassword,
  { source: "password", label: "common.newPassword", Input: Password, required: true },
];

function Reminders({ userId }: { userId: number }) {
  const checked = useApi<Api["User"]>(`users/${userId}`).data?.wantsReminders ?? false;
  const save = useAction((wantsReminders: boolean) => put(`users/${userId}`, { wantsReminders }));
  return (
    <FormControlLabel
      label={t("accounts.reminders")}
      control={<Switch checked={checked} onChange={(_, wants) => save.mutate(wants)} />}
    />
  );
}

export function MyAccount() {
  const user = useOwnAccount();
  return (
    <Section title={t("accounts.myAccount")}>
      <Stack spacing={2.5} sx={{ alignItems: "flex-start" }}>
        <Typography>{`${user?.fullname} · ${user?.email}`}</Typography>
        <TextField
          select
          label={t("common.language")}
          value={locale}
          onChange={(event) => changeLanguage(event.target.value)}
          sx={{ maxWidth: 260 }}
        >
          {LOCALES.map((each) => (
            <MenuItem key={each} value={each} lang={each}>
              {languageName(each)}
            </MenuItem>
          ))}
        </TextField>
        {user?.role === "Customer" && installation.sendsMail && <Reminders userId={user.id} />}
        <DialogButton
          label={t("account.changePassword")}
          explanation={t("accounts.othersEnd")}
          fields={passwords}
          act={(payload) =>
            changeCredentials("changePassword", payload).then(() =>
              showSuccess(t("account.passwordChanged")),
            )
          }
        />
        <Totp />
      </Stack>
    </Section>
  );
}
