import { messages } from "../../i18n/catalogue";

export const text = messages("weighings", {
  list: ["Vážní lístky", "Weighings", "Wiegescheine", "Pesées", "Pesagens"],
  create: ["Nový vážní lístek", "New weighing", "Neuer Wiegeschein", "Nouvelle pesée", "Nova pesagem"],
  empty: [
    "Lístky zadávají řidiči při vykládce, nebo vy později.",
    "Drivers enter tickets as they unload, or you do later.",
    "Fahrer erfassen die Scheine beim Entladen, oder Sie später.",
    "Les chauffeurs saisissent les tickets au déchargement, ou vous plus tard.",
    "Os motoristas registam os talões ao descarregar, ou o escritório mais tarde.",
  ],
  goes: [
    "Jeho svozy zůstanou bez vážení.",
    "Its pickups will have no weighing.",
    "Seine Abholungen bleiben ohne Wiegung.",
    "Ses collectes resteront sans pesée.",
    "As suas recolhas ficam sem pesagem.",
  ],
  site: ["Zařízení", "Disposal site", "Entsorgungsanlage", "Site de traitement", "Instalação"],
  time: ["Čas", "Time", "Uhrzeit", "Heure", "Hora"],
  timeHint: [
    "Při více vykládkách za den určí, které svozy k lístku patří.",
    "With several loads a day, it decides which pickups the ticket covers.",
    "Bei mehreren Ladungen am Tag bestimmt sie die Abholungen des Scheins.",
    "Avec plusieurs chargements par jour, elle détermine les collectes du ticket.",
    "Com várias cargas por dia, determina as recolhas do talão.",
  ],
  number: ["Číslo lístku", "Ticket number", "Scheinnummer", "N° du ticket", "N.º do talão"],
  netKg: ["Netto (kg)", "Net (kg)", "Netto (kg)", "Net (kg)", "Líquido (kg)"],
  hasPickups: ["Má svozy", "Has pickups", "Mit Abholungen", "Avec collectes", "Com recolhas"],
  covers: ["Na lístku", "On the ticket", "Auf dem Schein", "Sur le ticket", "No talão"],
  estimated: ["Odhad", "Estimated", "Geschätzt", "Estimé", "Estimado"],
});
