import { messages } from "../../i18n/catalogue";

export const text = messages("statistics", {
  title: ["Čerpané služby", "Statistics", "Statistik", "Statistiques", "Estatísticas"],
  period: ["Období", "Period", "Zeitraum", "Période", "Período"],
  periods: {
    last28Days: ["Posledních 28 dní", "Last 28 Days", "Letzte 28 Tage", "28 derniers jours", "Últimos 28 dias"],
    lastMonth: ["Minulý měsíc", "Last Month", "Letzter Monat", "Mois dernier", "Mês passado"],
    lastYear: ["Minulý rok", "Last Year", "Letztes Jahr", "Année dernière", "Ano passado"],
  },
  cost: ["Cena bez DPH", "Cost without VAT", "Kosten netto", "Coût HT", "Custo sem IVA"],
  pickupCount: ["Hotové svozy", "Done pickups", "Erledigte Abholungen", "Collectes effectuées", "Recolhas concluídas"],
  serviceUsingCount: [
    "Mimořádná čerpání",
    "Service usings",
    "Einzelbestellungen",
    "Commandes ponctuelles",
    "Pedidos pontuais",
  ],
  unpriced: ["Neoceněné položky", "Unpriced charges", "Posten ohne Preis", "Montants sans prix", "Encargos sem preço"],
  unpricedHint: [
    "V ceně nejsou započteny.",
    "They are not in the cost.",
    "Sie fehlen in den Kosten.",
    "Ils ne sont pas comptés dans le coût.",
    "Não entram no custo.",
  ],
  month: ["Měsíc", "Month", "Monat", "Mois", "Mês"],
  empty: [
    "V tomto období se nic nečerpalo.",
    "Nothing was used in this period.",
    "In diesem Zeitraum wurde nichts genutzt.",
    "Rien n’a été consommé sur cette période.",
    "Nada foi utilizado neste período.",
  ],
});
