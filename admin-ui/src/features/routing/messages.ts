import { messages } from "../../i18n/catalogue";

export const text = messages("routing", {
  chooseDriver: [
    "Vyberte řidiče a den.",
    "Choose a driver and a day.",
    "Wählen Sie Fahrer und Tag.",
    "Choisissez un chauffeur et un jour.",
    "Escolha um motorista e um dia.",
  ],
  noWork: [
    "Řidič nemá na tento den žádné svozy.",
    "The driver has no pickups on this day.",
    "Der Fahrer hat an diesem Tag keine Abholungen.",
    "Ce chauffeur n’a aucune collecte ce jour-là.",
    "O motorista não tem recolhas neste dia.",
  ],
  stops: [
    "%{smart_count} zastávka |||| %{smart_count} zastávky |||| %{smart_count} zastávek",
    "%{smart_count} stop |||| %{smart_count} stops",
    "%{smart_count} Stopp |||| %{smart_count} Stopps",
    "%{smart_count} arrêt |||| %{smart_count} arrêts",
    "%{smart_count} paragem |||| %{smart_count} paragens",
  ],
  straight: [
    "Vzdálenosti jsou vzdušnou čarou a časy jsou odhad.",
    "Distances are straight lines, and times are estimates.",
    "Entfernungen sind Luftlinien, Zeiten sind Schätzungen.",
    "Les distances sont à vol d’oiseau et les heures estimées.",
    "As distâncias são em linha reta e as horas são estimativas.",
  ],
});
