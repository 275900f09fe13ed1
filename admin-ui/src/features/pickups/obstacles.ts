import { messages } from "../../i18n/catalogue";

/** What stands in the way of giving a pickup to a driver, or of trying it again. */
export const obstacles = messages("pickups.obstacle", {
  notCarried: [
    "Vozidlo nesmí vozit: %{services}.",
    "The vehicle may not carry: %{services}.",
    "Das Fahrzeug darf nicht befördern: %{services}.",
    "Le véhicule ne peut pas transporter : %{services}.",
    "O veículo não pode transportar: %{services}.",
  ],
  planHasPickup: [
    "Plán už má svoz dnes",
    "Its plan has a pickup today",
    "Der Plan hat heute eine Abholung",
    "Son plan a une collecte aujourd’hui",
    "O plano já tem recolha hoje",
  ],
  inPause: [
    "Plán je dnes přerušen",
    "Its plan is paused today",
    "Der Plan pausiert heute",
    "Son plan est suspendu aujourd’hui",
    "O plano está em pausa hoje",
  ],
  afterEnd: [
    "Plán už skončil",
    "Its plan has ended",
    "Der Plan ist beendet",
    "Son plan est terminé",
    "O plano já terminou",
  ],
  notDue: [
    "Plán už tento svoz nemá",
    "Its plan no longer has it",
    "Der Plan sieht sie nicht mehr vor",
    "Son plan ne la prévoit plus",
    "O plano já não a prevê",
  ],
  planStopped: [
    "Plán neběží",
    "Its plan is not running",
    "Der Plan läuft nicht",
    "Son plan est à l’arrêt",
    "O plano está parado",
  ],
  withdrawn: [
    "Svoz už neplatí",
    "No longer due",
    "Nicht mehr fällig",
    "N’est plus due",
    "Já não é devida",
  ],
  invoiced: [
    "Už je vyfakturován",
    "Already invoiced",
    "Bereits abgerechnet",
    "Déjà facturée",
    "Já faturada",
  ],
});
