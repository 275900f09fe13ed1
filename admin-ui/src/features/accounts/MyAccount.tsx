import { MenuItem, Stack, TextField, Typography } from "@mui/material";
import { post } from "../../api/client";
import { storedUser } from "../../api/session";
import { DialogButton } from "../../crud/form/DialogButton";
import { Section } from "../../crud/Page";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { LANGUAGE_NAMES, locale, LOCALES } from "../../i18n/locale";
import { changeLanguage } from "../../ui/LanguageSelect";
import { showSuccess } from "../../ui/toastStore";
import { text } from "./messages";
import { Password } from "./users";

const passwords = [
  { source: "currentPassword", label: text.currentPassword, Input: Password, required: true },
  { source: "password", label: common.newPassword, Input: Password, required: true },
];

export function MyAccount() {
  const user = storedUser();
  return (
    <Section title={t(text.myAccount)}>
      <Stack spacing={2.5} sx={{ alignItems: "flex-start" }}>
        <Typography>{`${user?.fullname} · ${user?.email}`}</Typography>
        <TextField
          select
          label={t(common.language)}
          value={locale}
          onChange={(event) => changeLanguage(event.target.value)}
          sx={{ maxWidth: 260 }}
        >
          {LOCALES.map((each) => (
            <MenuItem key={each} value={each} lang={each}>
              {LANGUAGE_NAMES[each]}
            </MenuItem>
          ))}
        </TextField>
        <DialogButton
          label={t(text.changePassword)}
          fields={passwords}
          act={(payload) => post("auth/changePassword", payload).then(() => showSuccess(t(text.passwordChanged)))}
        />
      </Stack>
    </Section>
  );
}
