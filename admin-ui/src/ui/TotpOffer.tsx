import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";

export function TotpOffer({ qrCode, totpSecret, uri }: Partial<Api["TotpOffer"]>) {
  return (
    <p style={{ display: "grid", gap: 8, justifyItems: "start", overflowWrap: "anywhere" }}>
      {t("totp.scan")}
      <code>{totpSecret?.replace(/..../g, "$& ")}</code>
      <a href={uri}>
        <img src={qrCode} alt="QR" />
      </a>
    </p>
  );
}
