import { useQuery } from "@tanstack/react-query";
import { post } from "../../api/client";
import { storedUser } from "../../api/session";
import type { Api } from "../../api/types";
import { Line } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { TotpOffer, totpText } from "../../ui/TotpOffer";
import { text } from "./messages";
import { currentPassword } from "./users";

const fields = [currentPassword, { source: "code", label: totpText.code, Input: Line, required: true }];

export function Totp() {
  const { id, email } = storedUser()!;
  const hasTotp = useApi<Api["User"]>(`users/${id}`).data?.hasTotp;
  const { data: offer } = useQuery({
    queryKey: ["totpOffer", hasTotp],
    queryFn: () => post<Api["TotpOffer"]>("auth/totpOffer", { email }),
    enabled: hasTotp === false,
    staleTime: Infinity,
    gcTime: 0,
    meta: { isSnapshot: true },
  });
  return (
    (hasTotp || offer) && (
      <DialogButton
        label={t(hasTotp ? text.totpOff : text.totpOn)}
        explanation={
          <>
            {t(text.othersEnd)}
            {offer && <TotpOffer {...offer} />}
          </>
        }
        fields={fields}
        act={(payload) => post("auth/totp", { ...payload, totpSecret: offer?.totpSecret })}
      />
    )
  );
}
