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

/** By month and day. The two of Easter move. */
export const holidayNames = messages("holidays", {
  "01-01": ["Nový rok", "New Year’s Day", "Neujahr", "Jour de l’an", "Ano Novo"],
  goodFriday: ["Velký pátek", "Good Friday", "Karfreitag", "Vendredi saint", "Sexta-feira Santa"],
  easterMonday: ["Velikonoční pondělí", "Easter Monday", "Ostermontag", "Lundi de Pâques", "Segunda-feira de Páscoa"],
  "05-01": ["Svátek práce", "Labour Day", "Tag der Arbeit", "Fête du Travail", "Dia do Trabalhador"],
  "05-08": ["Den vítězství", "Victory Day", "Tag des Sieges", "Jour de la Victoire", "Dia da Vitória"],
  "07-05": ["Cyril a Metoděj", "Cyril and Methodius", "Kyrill und Method", "Cyrille et Méthode", "Cirilo e Metódio"],
  "07-06": ["Mistr Jan Hus", "Jan Hus Day", "Jan-Hus-Tag", "Jour de Jan Hus", "Dia de Jan Hus"],
  "09-28": [
    "Den české státnosti",
    "Czech Statehood Day",
    "Tag der tschechischen Staatlichkeit",
    "Fête de l’État tchèque",
    "Dia do Estado Checo",
  ],
  "10-28": [
    "Vznik Československa",
    "Czechoslovak Independence Day",
    "Gründung der Tschechoslowakei",
    "Fondation de la Tchécoslovaquie",
    "Fundação da Checoslováquia",
  ],
  "11-17": [
    "Den boje za svobodu a demokracii",
    "Freedom and Democracy Day",
    "Tag der Freiheit und Demokratie",
    "Jour de la liberté et de la démocratie",
    "Dia da Liberdade e da Democracia",
  ],
  "12-24": ["Štědrý den", "Christmas Eve", "Heiligabend", "Veille de Noël", "Véspera de Natal"],
  "12-25": ["1. svátek vánoční", "Christmas Day", "1. Weihnachtstag", "Noël", "Natal"],
  "12-26": ["2. svátek vánoční", "St Stephen’s Day", "2. Weihnachtstag", "Saint-Étienne", "Dia de Santo Estêvão"],
});
