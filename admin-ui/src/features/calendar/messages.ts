import { messages } from "../../i18n/catalogue";

export const text = messages("calendar", {
  title: ["Kalendář", "Calendar", "Kalender", "Calendrier", "Calendário"],
  previous: ["Předchozí", "Previous", "Zurück", "Précédent", "Anterior"],
  next: ["Další", "Next", "Weiter", "Suivant", "Seguinte"],
  view: ["Zobrazení", "View", "Ansicht", "Affichage", "Vista"],
  views: {
    month: ["Měsíc", "Month", "Monat", "Mois", "Mês"],
    week: ["Týden", "Week", "Woche", "Semaine", "Semana"],
    day: ["Den", "Day", "Tag", "Jour", "Dia"],
  },
  projected: ["výhled", "projected", "Vorschau", "prévision", "previsão"],
  projectedHint: [
    "Tak daleko dopředu jsou svozy jen výhledem z plánů. Uloží se osm týdnů předem.",
    "This far ahead, pickups are projected from the plans. They are stored eight weeks in advance.",
    "So weit voraus sind Abholungen nur eine Vorschau aus den Plänen. Gespeichert werden sie acht Wochen vorher.",
    "À cette échéance, les collectes sont une prévision des plans. Elles sont créées huit semaines à l’avance.",
    "A esta distância, as recolhas são uma previsão dos planos. São criadas com oito semanas de antecedência.",
  ],
  moved: [
    "Svoz je přesunut na %{day}.",
    "The pickup is moved to %{day}.",
    "Die Abholung ist auf %{day} verschoben.",
    "La collecte est reportée au %{day}.",
    "A recolha foi mudada para %{day}.",
  ],
  movesTo: ["Přesun na %{day}", "Moved to %{day}", "Verschoben auf %{day}", "Reporté au %{day}", "Mudado para %{day}"],
  onHoliday: [
    "Jak svážet tento den?",
    "How is this day collected?",
    "Wie wird an diesem Tag abgeholt?",
    "Comment collecter ce jour-là ?",
    "Como se recolhe neste dia?",
  ],
  choices: {
    usual: [
      "Svážet jako obvykle",
      "Collect as usual",
      "Wie üblich abholen",
      "Collecter comme d’habitude",
      "Recolher como de costume",
    ],
    drop: ["Svozy zrušit", "Drop the pickups", "Abholungen streichen", "Supprimer les collectes", "Anular as recolhas"],
    move: [
      "Přesunout na jiný den",
      "Move to another day",
      "Auf einen anderen Tag verschieben",
      "Reporter à un autre jour",
      "Mudar para outro dia",
    ],
    slide: [
      "Posunout zbytek týdne o den",
      "Slide the rest of the week by a day",
      "Rest der Woche um einen Tag schieben",
      "Décaler le reste de la semaine d’un jour",
      "Adiar o resto da semana um dia",
    ],
  },
  ordersStay: [
    "Týká se periodických svozů. Objednávky zůstanou.",
    "This affects periodic pickups. Orders stay.",
    "Das betrifft regelmäßige Abholungen. Bestellungen bleiben.",
    "Cela concerne les collectes périodiques. Les commandes restent.",
    "Aplica-se às recolhas periódicas. Os pedidos mantêm-se.",
  ],
});
