import { ListItemButton, ListItemIcon, ListItemText } from "@mui/material";
import { Link } from "react-router";
import { Columns, Page, Section } from "../crud/Page";
import { Logins } from "../features/accounts/Logins";
import { MyAccount } from "../features/accounts/MyAccount";
import { t } from "../i18n/catalogue";
import { underSettings } from "./navigation";

export function SettingsPage() {
  return (
    <Page narrow title={t("crud.settings")}>
      <Columns least={320}>
        {underSettings.length > 0 && (
          <Section title={t("app.operations")}>
            {underSettings.map(({ label, path, Icon }) => (
              <ListItemButton
                key={path}
                component={Link}
                to={path}
                sx={{ mx: -1, px: 1, borderRadius: 1 }}
              >
                <ListItemIcon>
                  <Icon />
                </ListItemIcon>
                <ListItemText primary={t(label)} />
              </ListItemButton>
            ))}
          </Section>
        )}
        <MyAccount />
      </Columns>
      <Logins />
    </Page>
  );
}
