import { Button, Dialog, DialogActions, DialogContent, DialogTitle } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { changeCredentials, post } from "../../api/client";
import { storedUser } from "../../api/session";
import type { Api } from "../../api/types";
import { Line } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { RecoveryCodes } from "../../ui/RecoveryCodes";
import { TotpOffer } from "../../ui/TotpOffer";
import { currentPassword } from "./users";

const code = { source: "code", label: "totp.code", Input: Line, required: true } as const;
const presentCode = { ...code, hint: "recovery.instead" } as const;
const oldCode = { ...presentCode, source: "oldCode", label: "account.oldCode" } as const;
const newCode = { ...code, label: "account.newCode" } as const;

export function Totp() {
  const { id, email } = storedUser()!;
  const hasTotp = useApi<Api["User"]>(`users/${id}`).data?.hasTotp;
  const [recoveryCodes, setRecoveryCodes] = useState<string[]>();
  const { data: offer, refetch } = useQuery({
    queryKey: ["totpOffer"],
    queryFn: () => post<Api["TotpOffer"]>("auth/totpOffer", { email }),
    staleTime: Infinity,
    gcTime: 0,
    meta: { isSnapshot: true },
  });
  if (hasTotp === undefined || !offer) return null;

  async function setUp(payload: object) {
    setRecoveryCodes(
      await changeCredentials("totp", { ...payload, totpSecret: offer!.totpSecret }),
    );
    await refetch();
  }

  return (
    <>
      <DialogButton
        label={t(hasTotp ? "account.totpMove" : "account.totpOn")}
        explanation={
          <>
            {t("accounts.othersEnd")}
            <TotpOffer {...offer} />
          </>
        }
        fields={hasTotp ? [currentPassword, oldCode, newCode] : [currentPassword, code]}
        act={setUp}
      />
      {hasTotp && (
        <DialogButton
          label={t("account.totpOff")}
          explanation={t("accounts.othersEnd")}
          fields={[currentPassword, presentCode]}
          act={(payload) => changeCredentials("totp", payload)}
        />
      )}
      {recoveryCodes && (
        <Dialog open fullWidth maxWidth="xs">
          <DialogTitle>{t("recovery.title")}</DialogTitle>
          <DialogContent>
            <RecoveryCodes codes={recoveryCodes} />
          </DialogContent>
          <DialogActions>
            <Button variant="contained" onClick={() => setRecoveryCodes(undefined)}>
              {t("recovery.kept")}
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}
