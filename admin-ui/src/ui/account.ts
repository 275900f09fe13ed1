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
