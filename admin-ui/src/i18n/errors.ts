import { messages } from "./catalogue";

/** What every page can meet. Others are in `formErrors.ts`, and the office's own in `crud`. */
export const fieldErrors = messages("errors", {
  notAPhoto: [
    "Tento soubor nelze použít jako fotku.",
    "This file cannot be used as a photo.",
    "Diese Datei ist nicht als Foto verwendbar.",
    "Ce fichier ne peut pas servir de photo.",
    "Este ficheiro não serve como foto.",
  ],
  required: [
    "Vyplňte toto pole.",
    "Fill in this field.",
    "Bitte ausfüllen.",
    "Renseignez ce champ.",
    "Preencha este campo.",
  ],
  invalid: [
    "Tato hodnota není platná.",
    "This value is not valid.",
    "Dieser Wert ist ungültig.",
    "Cette valeur n’est pas valide.",
    "Este valor não é válido.",
  ],
  email: [
    "Zadejte platný e-mail.",
    "Enter a valid e-mail address.",
    "Geben Sie eine gültige E-Mail-Adresse ein.",
    "Saisissez une adresse e-mail valide.",
    "Introduza um e-mail válido.",
  ],
  tooLarge: [
    "Hodnota je příliš velká.",
    "This is too large.",
    "Der Wert ist zu groß.",
    "La valeur est trop grande.",
    "O valor é demasiado grande.",
  ],
  tooLong: [
    "Text je příliš dlouhý.",
    "This is too long.",
    "Der Text ist zu lang.",
    "Le texte est trop long.",
    "O texto é demasiado longo.",
  ],
});

export const problems = messages("problems", {
  OFFLINE: [
    "Server není dostupný. Zkontrolujte připojení.",
    "The server cannot be reached. Check the connection.",
    "Der Server ist nicht erreichbar. Prüfen Sie die Verbindung.",
    "Le serveur est injoignable. Vérifiez la connexion.",
    "Não é possível contactar o servidor. Verifique a ligação.",
  ],
  SERVER_ERROR: [
    "Něco se pokazilo. Zkuste to znovu.",
    "Something went wrong. Try again.",
    "Etwas ist schiefgegangen. Versuchen Sie es erneut.",
    "Une erreur est survenue. Réessayez.",
    "Algo correu mal. Tente novamente.",
  ],
  DATABASE_BUSY: [
    "Server je zaneprázdněný. Zkuste to za chvíli.",
    "The server is busy. Try again in a moment.",
    "Der Server ist ausgelastet. Versuchen Sie es gleich noch einmal.",
    "Le serveur est occupé. Réessayez dans un instant.",
    "O servidor está ocupado. Tente daqui a pouco.",
  ],
  UNAUTHORIZED: [
    "Přihlaste se znovu.",
    "Log in again.",
    "Melden Sie sich erneut an.",
    "Reconnectez-vous.",
    "Inicie sessão novamente.",
  ],
  FORBIDDEN: [
    "K tomu nemáte oprávnění.",
    "You are not allowed to do this.",
    "Dazu sind Sie nicht berechtigt.",
    "Vous n’y êtes pas autorisé.",
    "Não tem permissão para isto.",
  ],
  NOT_FOUND: [
    "Takový záznam neexistuje.",
    "There is no such record.",
    "Diesen Eintrag gibt es nicht.",
    "Cette fiche n’existe pas.",
    "Esse registo não existe.",
  ],
  ILLEGAL_STATE: [
    "Stav svozu teď takto změnit nelze.",
    "The pickup’s state cannot be changed this way now.",
    "Der Status lässt sich jetzt nicht so ändern.",
    "L’état de la collecte ne peut plus être modifié ainsi.",
    "O estado da recolha já não pode ser alterado assim.",
  ],
  TOO_MANY_STOPS: [
    "Trasa může mít nejvýše 4000 zastávek.",
    "A route has at most 4,000 stops.",
    "Eine Route hat höchstens 4000 Stopps.",
    "Une tournée compte au plus 4 000 arrêts.",
    "Uma rota tem no máximo 4000 paragens.",
  ],
});
