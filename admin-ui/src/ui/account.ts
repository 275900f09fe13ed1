import { messages } from "../i18n/catalogue";

export const accountText = messages("account", {
  currentPassword: [
    "Současné heslo",
    "Current password",
    "Aktuelles Passwort",
    "Mot de passe actuel",
    "Palavra-passe atual",
  ],
  changePassword: [
    "Změnit heslo",
    "Change the password",
    "Passwort ändern",
    "Changer le mot de passe",
    "Alterar a palavra-passe",
  ],
  passwordChanged: [
    "Heslo je změněno. Ostatní zařízení jsou odhlášena.",
    "The password is changed, and your other devices are logged out.",
    "Das Passwort ist geändert, Ihre anderen Geräte sind abgemeldet.",
    "Le mot de passe est changé et vos autres appareils sont déconnectés.",
    "A palavra-passe foi alterada e os outros dispositivos terminaram sessão.",
  ],
  totpOn: [
    "Zapnout ověření kódem",
    "Turn on login codes",
    "Anmeldecodes einschalten",
    "Activer les codes de connexion",
    "Ativar códigos de acesso",
  ],
  totpOff: [
    "Vypnout ověření kódem",
    "Turn off login codes",
    "Anmeldecodes ausschalten",
    "Désactiver les codes de connexion",
    "Desativar códigos de acesso",
  ],
  totpMove: [
    "Přenést kódy do jiného telefonu",
    "Move codes to another phone",
    "Codes auf ein anderes Telefon umziehen",
    "Transférer les codes sur un autre téléphone",
    "Passar os códigos para outro telemóvel",
  ],
  oldCode: [
    "Kód z dosavadního telefonu",
    "Code from the old phone",
    "Code vom bisherigen Telefon",
    "Code de l’ancien téléphone",
    "Código do telemóvel antigo",
  ],
  newCode: [
    "Kód z nového telefonu",
    "Code from the new phone",
    "Code vom neuen Telefon",
    "Code du nouveau téléphone",
    "Código do telemóvel novo",
  ],
  thisDevice: ["Toto zařízení", "This device", "Dieses Gerät", "Cet appareil", "Este dispositivo"],
  revoke: ["Odpojit", "Revoke", "Trennen", "Révoquer", "Revogar"],
});

// In an order that settles it, since each browser also names those that it descends from.
const BROWSERS = ["Edg", "Firefox", "Chrome", "Safari"];
const SYSTEMS = ["Android", "iPhone", "iPad", "Windows", "Mac", "Linux"];
export const deviceOf = (agent: string) =>
  [BROWSERS, SYSTEMS]
    .flatMap((names) => names.find((name) => agent.includes(name))?.replace("Edg", "Edge") ?? [])
    .join(" · ") || agent;
