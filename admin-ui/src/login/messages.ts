import { messages } from "../i18n/catalogue";

export const text = messages("login", {
  tagline: [
    "Svozy, trasy a vyúčtování na jednom místě.",
    "Pickups, routes and billing in one place.",
    "Abholungen, Routen und Abrechnung an einem Ort.",
    "Collectes, tournées et facturation au même endroit.",
    "Recolhas, rotas e faturação num só lugar.",
  ],
  title: ["Přihlášení", "Log in", "Anmeldung", "Connexion", "Iniciar sessão"],
  submit: ["Přihlásit se", "Log in", "Anmelden", "Se connecter", "Entrar"],
  forgotten: [
    "Zapomenuté heslo vám obnoví administrátor.",
    "An administrator can reset a forgotten password.",
    "Ein vergessenes Passwort setzt ein Administrator zurück.",
    "Un administrateur peut réinitialiser un mot de passe oublié.",
    "Um administrador pode repor uma palavra-passe esquecida.",
  ],
  needsSetup: [
    "Zatím tu není žádný administrátor. Otevřete odkaz, který vypsal příkaz aso serve.",
    "There is no administrator yet. Open the link that aso serve printed.",
    "Es gibt noch keinen Administrator. Öffnen Sie den Link, den aso serve ausgegeben hat.",
    "Il n’y a pas encore d’administrateur. Ouvrez le lien affiché par aso serve.",
    "Ainda não há administrador. Abra a ligação que o aso serve mostrou.",
  ],
  demo: [
    "Vyzkoušet ukázku jako",
    "Try the demo as",
    "Demo ausprobieren als",
    "Essayer la démo en tant que",
    "Experimentar a demonstração como",
  ],
  setupTitle: [
    "První administrátor",
    "The first administrator",
    "Der erste Administrator",
    "Le premier administrateur",
    "O primeiro administrador",
  ],
  setupSubmit: ["Vytvořit účet", "Create the account", "Konto anlegen", "Créer le compte", "Criar a conta"],
  passwordTitle: [
    "Nastavte si heslo",
    "Choose your password",
    "Wählen Sie Ihr Passwort",
    "Choisissez votre mot de passe",
    "Escolha a sua palavra-passe",
  ],
  passwordSubmit: [
    "Uložit a přihlásit se",
    "Save and log in",
    "Speichern und anmelden",
    "Enregistrer et se connecter",
    "Guardar e entrar",
  ],
});
