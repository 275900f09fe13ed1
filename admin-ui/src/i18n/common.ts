import { messages } from "./catalogue";

export const common = messages("common", {
  back: ["Zpět", "Back", "Zurück", "Retour", "Voltar"],
  cancel: ["Zrušit", "Cancel", "Abbrechen", "Annuler", "Cancelar"],
  close: ["Zavřít", "Close", "Schließen", "Fermer", "Fechar"],
  save: ["Uložit", "Save", "Speichern", "Enregistrer", "Guardar"],
  retry: ["Zkusit znovu", "Try again", "Erneut versuchen", "Réessayer", "Tentar novamente"],
  loading: ["Načítá se…", "Loading…", "Wird geladen…", "Chargement…", "A carregar…"],
  logOut: ["Odhlásit se", "Log out", "Abmelden", "Se déconnecter", "Terminar sessão"],
  language: ["Jazyk", "Language", "Sprache", "Langue", "Idioma"],
  name: ["Název", "Name", "Name", "Nom", "Nome"],
  fullname: ["Jméno a příjmení", "Full name", "Vor- und Nachname", "Nom complet", "Nome completo"],
  email: ["E-mail", "E-mail", "E-Mail", "E-mail", "E-mail"],
  phone: ["Telefon", "Phone", "Telefon", "Téléphone", "Telefone"],
  password: ["Heslo", "Password", "Passwort", "Mot de passe", "Palavra-passe"],
  newPassword: [
    "Nové heslo",
    "New password",
    "Neues Passwort",
    "Nouveau mot de passe",
    "Nova palavra-passe",
  ],
  photo: ["Fotka", "Photo", "Foto", "Photo", "Foto"],
  note: ["Poznámka", "Note", "Notiz", "Note", "Nota"],
  date: ["Datum", "Date", "Datum", "Date", "Data"],
  from: ["Od", "From", "Von", "Du", "De"],
  to: ["Do", "To", "Bis", "Au", "Até"],
  quantity: ["Množství", "Quantity", "Menge", "Quantité", "Quantidade"],
  weight: ["Hmotnost (kg)", "Weight (kg)", "Gewicht (kg)", "Poids (kg)", "Peso (kg)"],
  customer: ["Zákazník", "Customer", "Kunde", "Client", "Cliente"],
  place: ["Svozové místo", "Pickup place", "Abholort", "Lieu de collecte", "Local de recolha"],
  service: ["Služba", "Service", "Leistung", "Service", "Serviço"],
  driver: ["Řidič", "Driver", "Fahrer", "Chauffeur", "Motorista"],
  express: ["Expres", "Express", "Express", "Express", "Expresso"],
  route: ["Trasa", "Route", "Route", "Tournée", "Rota"],
  pickups: ["Svozy", "Pickups", "Abholungen", "Collectes", "Recolhas"],
  pickupCount: [
    "%{smart_count} svoz |||| %{smart_count} svozy |||| %{smart_count} svozů",
    "%{smart_count} pickup |||| %{smart_count} pickups",
    "%{smart_count} Abholung |||| %{smart_count} Abholungen",
    "%{smart_count} collecte |||| %{smart_count} collectes",
    "%{smart_count} recolha |||| %{smart_count} recolhas",
  ],
});

export const roles = messages("roles", {
  Admin: ["Administrátor", "Administrator", "Administrator", "Administrateur", "Administrador"],
  Driver: ["Řidič", "Driver", "Fahrer", "Chauffeur", "Motorista"],
  Customer: ["Zákazník", "Customer", "Kunde", "Client", "Cliente"],
});

export const states = messages("states", {
  planned: ["Naplánováno", "Planned", "Geplant", "Prévue", "Planeada"],
  done: ["Hotovo", "Done", "Erledigt", "Effectuée", "Concluída"],
  failed: ["Nesvezeno", "Failed", "Nicht abgeholt", "Non effectuée", "Não realizada"],
  cancelled: ["Zrušeno", "Cancelled", "Storniert", "Annulée", "Cancelada"],
});

export const reasons = messages("reasons", {
  blocked: [
    "Zablokovaný přístup",
    "Access blocked",
    "Zufahrt blockiert",
    "Accès bloqué",
    "Acesso bloqueado",
  ],
  notOut: [
    "Nádoba nepřistavena",
    "Bin not put out",
    "Behälter nicht bereitgestellt",
    "Bac non sorti",
    "Contentor não colocado",
  ],
  locked: ["Zamčeno", "Locked", "Verschlossen", "Fermé à clé", "Trancado"],
  contaminated: [
    "Nesprávný odpad",
    "Wrong waste inside",
    "Fehlbefüllung",
    "Déchets non conformes",
    "Resíduos indevidos",
  ],
  overweight: ["Příliš těžké", "Too heavy", "Zu schwer", "Trop lourd", "Demasiado pesado"],
  damaged: [
    "Poškozená nádoba",
    "Bin damaged",
    "Behälter beschädigt",
    "Bac endommagé",
    "Contentor danificado",
  ],
  truckFull: ["Plné vozidlo", "Truck full", "Fahrzeug voll", "Camion plein", "Camião cheio"],
  other: ["Jiný důvod", "Another reason", "Anderer Grund", "Autre motif", "Outro motivo"],
});

export const tabs = messages("tabs", {
  ALL: ["Vše", "All", "Alle", "Toutes", "Todas"],
  TODAY: ["Dnes", "Today", "Heute", "Aujourd’hui", "Hoje"],
  TOMORROW: ["Zítra", "Tomorrow", "Morgen", "Demain", "Amanhã"],
  WEEK: ["Tento týden", "This week", "Diese Woche", "Cette semaine", "Esta semana"],
  PAST: ["Minulé", "Past", "Vergangene", "Passées", "Passadas"],
});

export const routeText = messages("route", {
  regenerate: [
    "Vygenerovat trasu znovu",
    "Regenerate the route",
    "Route neu erstellen",
    "Recalculer la tournée",
    "Gerar a rota de novo",
  ],
  stale: [
    "Svozy se od sestavení trasy změnily.",
    "The pickups have changed since this route was made.",
    "Die Abholungen haben sich seit der Routenplanung geändert.",
    "Les collectes ont changé depuis le calcul de la tournée.",
    "As recolhas mudaram desde que a rota foi gerada.",
  ],
  unloading: ["Vykládka", "Unloading", "Entladen", "Déchargement", "Descarga"],
  breakBefore: [
    "Nejdřív přestávka %{time}",
    "First a break of %{time}",
    "Zuerst %{time} Pause",
    "D’abord une pause de %{time}",
    "Primeiro, pausa de %{time}",
  ],
  directions: [
    "Otevřít navigaci",
    "Open directions",
    "Navigation öffnen",
    "Ouvrir l’itinéraire",
    "Abrir navegação",
  ],
  unlocated: [
    "Bez souřadnic",
    "No coordinates",
    "Ohne Koordinaten",
    "Sans coordonnées",
    "Sem coordenadas",
  ],
});
