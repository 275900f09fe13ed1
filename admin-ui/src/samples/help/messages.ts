import { bilingual } from "../widgets/bilingual";

export const text = bilingual("help", {
  updated: ["Aktualizováno %{day}", "Updated %{day}"],
  related: ["Související otázky", "Related questions"],
  yearly: ["Platit ročně", "Pay yearly"],
  perMonth: ["měsíčně", "a month"],
  perYear: ["%{price} ročně", "%{price} a year"],
  popular: ["Oblíbený", "Popular"],
  choose: ["Zvolit tarif", "Choose this plan"],
  current: ["Váš tarif", "Your plan"],
});
