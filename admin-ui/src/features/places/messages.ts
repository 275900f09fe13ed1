import { messages } from "../../i18n/catalogue";

export const text = messages("places", {
  list: ["Svozová místa", "Pickup places", "Abholorte", "Lieux de collecte", "Locais de recolha"],
  create: ["Nové místo", "New place", "Neuer Ort", "Nouveau lieu", "Novo local"],
  empty: [
    "Zatím tu není žádné místo, kde by vozidlo stavělo.",
    "There is no place for the truck to stop yet.",
    "Es gibt noch keinen Ort, an dem das Fahrzeug hält.",
    "Il n’y a pas encore de lieu où s’arrêter.",
    "Ainda não há nenhum local de paragem.",
  ],
  leaves: [
    "Budoucí svozy na tomto místě se stáhnou. Obnovením se vrátí.",
    "Future pickups at the place are withdrawn. Restoring brings them back.",
    "Künftige Abholungen an diesem Ort entfallen. Wiederherstellen bringt sie zurück.",
    "Les collectes à venir de ce lieu sont retirées. Le réactiver les rétablit.",
    "As recolhas futuras neste local são retiradas. Restaurar devolve-as.",
  ],
  position: ["Poloha", "Position", "Lage", "Position", "Posição"],
  lat: ["Zeměpisná šířka", "Latitude", "Breitengrad", "Latitude", "Latitude"],
  lon: ["Zeměpisná délka", "Longitude", "Längengrad", "Longitude", "Longitude"],
  pickHint: [
    "Klikněte do mapy, nebo vložte obě souřadnice naráz do prvního pole.",
    "Click the map, or paste both coordinates into the first box.",
    "Klicken Sie in die Karte oder fügen Sie beide Koordinaten ins erste Feld ein.",
    "Cliquez sur la carte ou collez les deux coordonnées dans le premier champ.",
    "Clique no mapa ou cole as duas coordenadas no primeiro campo.",
  ],
  isLocated: ["Má souřadnice", "Has coordinates", "Mit Koordinaten", "Avec coordonnées", "Com coordenadas"],
  onSite: ["Pro řidiče", "For the driver", "Für den Fahrer", "Pour le chauffeur", "Para o motorista"],
  accessNote: ["Přístup k nádobám", "Access note", "Zufahrtshinweis", "Consigne d’accès", "Nota de acesso"],
  windowFrom: ["Přístupné od", "Accessible from", "Zugänglich ab", "Accessible dès", "Acessível desde"],
  windowTo: ["Přístupné do", "Accessible until", "Zugänglich bis", "Accessible jusqu’à", "Acessível até"],
  map: ["Mapa", "Map", "Karte", "Carte", "Mapa"],
});
