import type { Api } from "../api/types";
import { messages, t } from "../i18n/catalogue";

export const totpText = messages("totp", {
  code: [
    "Kód z aplikace",
    "Code from the app",
    "Code aus der App",
    "Code de l’application",
    "Código da aplicação",
  ],
  scan: [
    "Načtěte obrázek ověřovací aplikací (např. Google Authenticator), klepněte na něj, nebo do ní opište klíč:",
    "Scan the picture with an authenticator app (such as Google Authenticator), tap it, or type the key into it:",
    "Scannen Sie das Bild mit einer Authenticator-App (etwa Google Authenticator), tippen Sie darauf, oder geben Sie den Schlüssel ein:",
    "Scannez l’image avec une application d’authentification (comme Google Authenticator), touchez-la, ou saisissez-y la clé :",
    "Leia a imagem com uma aplicação de autenticação (como o Google Authenticator), toque nela, ou escreva nela a chave:",
  ],
});

messages("errors", {
  wrongCode: [
    "Kód nesedí, nebo už byl použit. Počkejte na další.",
    "The code is wrong, or has been used. Wait for the next one.",
    "Der Code ist falsch oder schon benutzt. Warten Sie auf den nächsten.",
    "Le code est erroné ou déjà utilisé. Attendez le suivant.",
    "O código está errado ou já foi usado. Aguarde o seguinte.",
  ],
});

export function TotpOffer({ qrCode, totpSecret, uri }: Partial<Api["TotpOffer"]>) {
  return (
    <p style={{ display: "grid", gap: 8, justifyItems: "start", overflowWrap: "anywhere" }}>
      {t(totpText.scan)}
      <code>{totpSecret?.replace(/..../g, "$& ")}</code>
      <a href={uri}>
        <img src={qrCode} alt="QR" />
      </a>
    </p>
  );
}
