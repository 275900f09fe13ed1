/** What the login, the office and a driver's account can meet, and the road cannot. The driver's page loads without it. */

import { messages } from "./catalogue";

messages("errors", {
  common: [
    "Toto heslo se dá snadno uhodnout.",
    "This password is too easy to guess.",
    "Dieses Passwort ist zu leicht zu erraten.",
    "Ce mot de passe est trop facile à deviner.",
    "Esta palavra-passe é demasiado fácil de adivinhar.",
  ],
  taken: [
    "Toto už má jiný záznam, možná neaktivní.",
    "Another record has this, perhaps an inactive one.",
    "Das gehört schon zu einem anderen, vielleicht inaktiven Eintrag.",
    "Une autre fiche, peut-être inactive, l’utilise déjà.",
    "Já pertence a outro registo, talvez inativo.",
  ],
  weak: [
    "Heslo musí mít alespoň 8 znaků.",
    "The password needs at least 8 characters.",
    "Das Passwort braucht mindestens 8 Zeichen.",
    "Le mot de passe doit compter au moins 8 caractères.",
    "A palavra-passe precisa de pelo menos 8 caracteres.",
  ],
  expired: [
    "Odkaz už neplatí. Požádejte o nový.",
    "This link no longer works. Ask for a new one.",
    "Dieser Link gilt nicht mehr. Bitten Sie um einen neuen.",
    "Ce lien n’est plus valable. Demandez-en un nouveau.",
    "Esta ligação já não é válida. Peça uma nova.",
  ],
  negative: [
    "Hodnota nesmí být záporná.",
    "This cannot be negative.",
    "Der Wert darf nicht negativ sein.",
    "La valeur ne peut pas être négative.",
    "O valor não pode ser negativo.",
  ],
});

messages("problems", {
  INVALID_CREDENTIALS: [
    "E-mail nebo heslo nesouhlasí.",
    "The e-mail or the password is wrong.",
    "E-Mail oder Passwort ist falsch.",
    "L’e-mail ou le mot de passe est incorrect.",
    "O e-mail ou a palavra-passe estão errados.",
  ],
  TOO_MANY_ATTEMPTS: [
    "Příliš mnoho pokusů. Zkuste to za 15 minut.",
    "Too many attempts. Try again in 15 minutes.",
    "Zu viele Versuche. Versuchen Sie es in 15 Minuten erneut.",
    "Trop de tentatives. Réessayez dans 15 minutes.",
    "Demasiadas tentativas. Tente daqui a 15 minutos.",
  ],
  TOO_EARLY: [
    "Svoz nelze dokončit před jeho datem.",
    "A pickup cannot be finished before its date.",
    "Eine Abholung kann nicht vor ihrem Datum abgeschlossen werden.",
    "Une collecte ne peut pas être terminée avant sa date.",
    "Uma recolha não pode ser concluída antes da sua data.",
  ],
});
