import { Alert, Box, Button, List, ListItem, ListItemText } from "@mui/material";
import { useState } from "react";
import { post } from "../../api/client";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { Loaded, Section } from "../../crud/Page";
import { Tag } from "../../crud/Tag";
import { useAction, useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatInstant } from "../../i18n/format";
import { deviceOf } from "../../ui/account";
import { currentPassword } from "./users";

const f = fieldKinds<Api["TokenRequest"]>();
const tokenFields = [
  f.text("name", "common.name", { required: true }),
  f.flag("isReadOnly", "accounts.readOnly", { initial: () => true }),
  currentPassword,
];

export function Logins() {
  const query = useApi<Api["Login"][]>("auth/logins");
  const revoke = useAction((id: string) => post("auth/revoke", { id }));
  const [token, setToken] = useState<string>();
  const forPrograms = (
    <Box sx={{ display: "flex", gap: 1 }}>
      <Button href="/api/docs" target="_blank">
        {t("accounts.apiDocs")}
      </Button>
      <DialogButton
        label={t("accounts.newToken")}
        fields={tokenFields}
        act={async (payload) => setToken((await post<Api["Token"]>("auth/tokens", payload)).token)}
      />
    </Box>
  );
  return (
    <Section title={t("accounts.devices")} action={can("create_token", "auth") && forPrograms}>
      {token && (
        <Alert severity="info" onClose={() => setToken(undefined)}>
          {t("accounts.tokenOnce")}
          <Box
            component="code"
            sx={{ display: "block", mt: 1, overflowWrap: "anywhere", userSelect: "all" }}
          >
            {token}
          </Box>
        </Alert>
      )}
      <Loaded query={query}>
        {(logins) => (
          <List disablePadding>
            {logins.map(({ id, name, device, address, seenAt, isReadOnly, isCurrent }) => (
              <ListItem key={id} disableGutters>
                <ListItemText
                  primary={name ?? deviceOf(device ?? "")}
                  secondary={[formatInstant(seenAt), address, isReadOnly && t("accounts.readOnly")]
                    .filter(Boolean)
                    .join(" · ")}
                />
                {isCurrent ? (
                  <Tag label={t("account.thisDevice")} />
                ) : (
                  <Button color="error" onClick={() => revoke.mutate(id)}>
                    {t("account.revoke")}
                  </Button>
                )}
              </ListItem>
            ))}
          </List>
        )}
      </Loaded>
    </Section>
  );
}
