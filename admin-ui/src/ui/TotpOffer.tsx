import type { Api } from "../api/types";
import { messages, t } from "../i18n/catalogue";

export const totpText = messages("totp", {
  code: ["Kód z aplikace", "Code from the app", "Code aus der App", "Code de l’application", "Código da aplicação"],
  scan: [
    "Načtěte obrázek ověřovací aplikací, nebo do ní opište klíč:",
    "Scan the picture with an authenticator app, or type the key into it:",
    "Scannen Sie das Bild mit einer Authenticator-App, oder geben Sie den Schlüssel ein:",
    "Scannez l’image avec une application d’authentification, ou saisissez-y la clé :",
    "Leia a imagem com uma aplicação de autenticação, ou escreva nela a chave:",
  ],
});

export function TotpOffer({ qrCode, totpSecret }: Partial<Api["TotpOffer"]>) {
  return (
    <p style={{ display: "grid", gap: 8, justifyItems: "start", overflowWrap: "anywhere" }}>
      {t(totpText.scan)}
      <code>{totpSecret}</code>
      <img src={qrCode} alt="QR" />
    </p>
  );
}
