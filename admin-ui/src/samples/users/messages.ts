import { bilingual } from "../widgets/bilingual";

export const text = bilingual("users", {
  create: ["Nový uživatel", "New user"],
  plan: ["Tarif", "Plan"],
});

export const roles = bilingual("users.roles", {
  admin: ["Administrátor", "Admin"],
  author: ["Autor", "Author"],
  editor: ["Editor", "Editor"],
  maintainer: ["Správce", "Maintainer"],
  subscriber: ["Odběratel", "Subscriber"],
});

export const plans = bilingual("users.plans", {
  basic: ["Základní", "Basic"],
  team: ["Týmový", "Team"],
  company: ["Firemní", "Company"],
  enterprise: ["Podnikový", "Enterprise"],
});

export const statuses = bilingual("users.statuses", {
  active: ["Aktivní", "Active"],
  inactive: ["Neaktivní", "Inactive"],
  pending: ["Čeká", "Pending"],
});
