import { messages } from "../../i18n/catalogue";

export const text = messages("waste", {
  title: ["Evidence odpadů", "Waste records", "Abfallnachweise", "Registre des déchets", "Registos de resíduos"],
  caveat: [
    "Podklady k evidenci, nikoli zákonné hlášení. Odhad je podíl z vážení podle objemu nádob, nebo obvyklá hmotnost.",
    "Supporting records, not a statutory report. An estimate is a share of a weighing by volume, or a typical weight.",
    "Unterlagen, keine gesetzliche Meldung. Geschätzt ist ein Anteil einer Wiegung nach Volumen oder ein übliches Gewicht.",
    "Pièces justificatives, et non une déclaration légale. Une estimation est une part de pesée au volume, ou un poids type.",
    "Registos de apoio, não uma declaração legal. Uma estimativa é a parte de uma pesagem por volume, ou um peso típico.",
  ],
  empty: [
    "V tomto období se žádný odpad nesvezl.",
    "No waste was collected in this period.",
    "In diesem Zeitraum wurde kein Abfall abgeholt.",
    "Aucun déchet collecté sur cette période.",
    "Não foram recolhidos resíduos neste período.",
  ],
  statement: ["Výkaz odpadů", "Waste statement", "Abfallbilanz", "Relevé des déchets", "Declaração de resíduos"],

  waste: ["Odpad", "Waste", "Abfall", "Déchet", "Resíduo"],
  tonnes: ["Tuny", "Tonnes", "Tonnen", "Tonnes", "Toneladas"],
  estimatedTonnes: ["Z toho odhad", "Of which estimated", "Davon geschätzt", "Dont estimé", "Das quais estimadas"],
  unweighed: [
    "Svozy bez hmotnosti",
    "Pickups without a weight",
    "Abholungen ohne Gewicht",
    "Collectes sans poids",
    "Recolhas sem peso",
  ],
  codes: ["Katalog odpadů", "Waste codes", "Abfallkatalog", "Codes déchets", "Códigos de resíduos"],
  newCode: ["Nový kód", "New code", "Neuer Code", "Nouveau code", "Novo código"],
  noCodes: [
    "Načtěte tabulku se sloupci kód, název a kategorie (O, N).",
    "Load a spreadsheet with the columns code, name and category (O, N).",
    "Laden Sie eine Tabelle mit den Spalten Code, Name und Kategorie (O, N).",
    "Chargez un tableau avec les colonnes code, nom et catégorie (O, N).",
    "Carregue uma folha com as colunas código, nome e categoria (O, N).",
  ],
  codeGoes: [
    "Služby a vážní lístky si kód ponechají.",
    "Services and weighings keep the code.",
    "Leistungen und Wiegescheine behalten den Code.",
    "Les services et les pesées gardent le code.",
    "Os serviços e as pesagens mantêm o código.",
  ],
  isHazardous: ["Nebezpečný", "Hazardous", "Gefährlich", "Dangereux", "Perigoso"],
  load: ["Načíst ze souboru", "Load a file", "Datei laden", "Charger un fichier", "Carregar ficheiro"],
  loaded: [
    "Nové: %{created}, aktualizované: %{updated}.",
    "New: %{created}, updated: %{updated}.",
    "Neu: %{created}, aktualisiert: %{updated}.",
    "Nouveaux : %{created}, mis à jour : %{updated}.",
    "Novos: %{created}, atualizados: %{updated}.",
  ],
  skipped: [
    "Tyto řádky nemají platný kód a název: %{rows}",
    "These rows have no valid code and name: %{rows}",
    "Diese Zeilen haben keinen gültigen Code und Namen: %{rows}",
    "Ces lignes n’ont pas de code et de nom valides : %{rows}",
    "Estas linhas não têm código e nome válidos: %{rows}",
  ],
});
