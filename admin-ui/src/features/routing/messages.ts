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
  unrouted: [
    "Zatím mimo pořadí",
    "Not yet in the order",
    "Noch nicht eingereiht",
    "Pas encore dans l’ordre",
    "Ainda fora da ordem",
  ],
  arrival: ["Příjezd", "Arrival", "Ankunft", "Arrivée", "Chegada"],
  byRoad: [
    "Vzdálenosti a časy jsou po silnicích.",
    "Distances and times follow the roads.",
    "Entfernungen und Zeiten folgen den Straßen.",
    "Distances et durées suivent les routes.",
    "Distâncias e tempos seguem as estradas.",
  ],
  byHand: [
    "Pořadí určil dispečer. Nové zastávky se do něj vkládají.",
    "A dispatcher set this order. New stops are fitted into it.",
    "Die Reihenfolge ist von Hand gesetzt. Neue Stopps werden eingefügt.",
    "L’ordre a été fixé à la main. Les nouveaux arrêts y sont insérés.",
    "A ordem foi definida à mão. As novas paragens são encaixadas nela.",
  ],
  dropOrder: [
    "Zrušit ruční pořadí",
    "Drop this order",
    "Reihenfolge verwerfen",
    "Abandonner cet ordre",
    "Descartar esta ordem",
  ],
  straight: [
    "Vzdálenosti jsou vzdušnou čarou a časy jsou odhad.",
    "Distances are straight lines, and times are estimates.",
    "Entfernungen sind Luftlinien, Zeiten sind Schätzungen.",
    "Les distances sont à vol d’oiseau et les heures estimées.",
    "As distâncias são em linha reta e as horas são estimativas.",
  ],
});

export const faults = messages("routing.fault", {
  notCarried: [
    "Vozidlo to nevozí",
    "Not for this vehicle",
    "Nicht für dieses Fahrzeug",
    "Pas pour ce véhicule",
    "Não é para este veículo",
  ],
  late: [
    "Po časovém okně",
    "After its time window",
    "Nach dem Zeitfenster",
    "Après son créneau",
    "Depois da janela horária",
  ],
  overloaded: [
    "Přetížené vozidlo",
    "Vehicle overloaded",
    "Fahrzeug überladen",
    "Véhicule surchargé",
    "Veículo sobrecarregado",
  ],
  unlocated: [
    "Bez souřadnic",
    "No coordinates",
    "Ohne Koordinaten",
    "Sans coordonnées",
    "Sem coordenadas",
  ],
  offMap: [
    "Mimo silniční mapu",
    "Off the road map",
    "Außerhalb der Straßenkarte",
    "Hors de la carte routière",
    "Fora do mapa de estradas",
  ],
  unreachable: [
    "Nevede tam cesta",
    "No road leads there",
    "Nicht erreichbar",
    "Aucune route n’y mène",
    "Sem estrada até lá",
  ],
});
