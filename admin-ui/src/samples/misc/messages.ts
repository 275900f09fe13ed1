import { bilingual } from "../widgets/bilingual";

export const text = bilingual("misc", {
  comingSoon: ["Na této stránce ještě pracujeme.", "We are still working on this page."],
  notAuthorized: ["Váš ukázkový účet sem nemá přístup.", "Your sample account may not open this."],
  maintenance: [
    "Právě něco opravujeme. Zkuste to za chvíli.",
    "We are fixing something. Try again shortly.",
  ],
  error: ["Na této adrese nic není.", "There is nothing at this address."],
  changeRole: ["Změnit roli", "Change your role"],
  home: ["Na přehled", "Go to the dashboard"],
});
