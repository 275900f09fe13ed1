import { bilingual } from "../widgets/bilingual";

export const text = bilingual("login", {
  login: ["Přihlášení", "Log in"],
  logIn: ["Přihlásit se", "Log in"],
  registration: ["Registrace", "Create an account"],
  register: ["Zaregistrovat se", "Register"],
  forgotten: ["Zapomenuté heslo", "Forgotten password"],
  sendLink: ["Poslat odkaz", "Send the link"],
  linkSent: [
    "Ukázka e-maily neposílá. Odkaz by vedl sem.",
    "The samples send no mail. The link would lead here.",
  ],
  reset: ["Obnova hesla", "Reset the password"],
  repeated: ["Heslo znovu", "The password again"],
  differs: ["Hesla se neshodují.", "The passwords differ."],
  unknown: ["Takový ukázkový účet není.", "There is no such sample account."],
  tryAs: ["Vyzkoušet roli", "Try a role"],
  account: ["Ukázkový účet", "Sample account"],
  guest: ["Host", "Guest"],
  refresh: ["Obnovit tokeny", "Refresh the tokens"],
  refreshed: ["Tokeny jsou obnovené.", "The tokens are refreshed."],
  abilities: ["Oprávnění", "Abilities"],
  subject: ["Předmět", "Subject"],
  read: ["Číst", "Read"],
  manage: ["Spravovat", "Manage"],
  openArea: ["Otevřít správu", "Open its management"],
  allowed: ["Tuto oblast smíte spravovat: %{subject}", "You may manage this area: %{subject}"],
});

/** By the calls' own English words. */
export const refusals = bilingual<string>("login.refusals", {
  "Email or Password is Invalid": ["E-mail nebo heslo nesouhlasí.", "Email or Password is Invalid"],
  "This email is already in use.": [
    "Tento e-mail už někdo používá.",
    "This email is already in use.",
  ],
  "This username is already in use.": [
    "Toto jméno už někdo používá.",
    "This username is already in use.",
  ],
  "Invalid refresh token": ["Přihlášení vypršelo.", "Invalid refresh token"],
});
