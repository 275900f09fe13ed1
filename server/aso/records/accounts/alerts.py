"""Telling people that the way into their account has changed, in case it was not they who changed
it.
"""

from aso.foundation.core.phrases import Language, Phrase
from aso.records.accounts.mail import mail_user
from aso.records.accounts.models import User

_SUBJECT = Phrase(
    "Změna v zabezpečení vašeho účtu",
    "A change to your account’s security",
    "Änderung an der Sicherheit Ihres Kontos",
    "Modification de la sécurité de votre compte",
    "Alteração na segurança da sua conta",
)
_ADVICE = Phrase(
    "Pokud o tom nevíte, ozvěte se hned administrátorovi.",
    "If you know nothing of this, tell an administrator at once.",
    "Falls Sie davon nichts wissen, wenden Sie sich sofort an einen Administrator.",
    "Si vous n’êtes pas au courant, prévenez aussitôt un administrateur.",
    "Se não tem conhecimento disto, avise de imediato um administrador.",
)
PASSWORD_CHANGED = Phrase(
    "Heslo k vašemu účtu bylo změněno.",
    "Your account’s password has been changed.",
    "Das Passwort Ihres Kontos wurde geändert.",
    "Le mot de passe de votre compte a été changé.",
    "A palavra-passe da sua conta foi alterada.",
)
# Without the new address, with which a former holder could try their old password.
EMAIL_CHANGED = Phrase(
    "Váš účet má nyní jinou adresu. Touto se k němu už přihlásit nelze.",
    "Your account now has another address. This one no longer logs in.",
    "Ihr Konto hat jetzt eine andere Adresse. Mit dieser ist keine Anmeldung mehr möglich.",
    "Votre compte a désormais une autre adresse. Celle-ci ne permet plus de s’y connecter.",
    "A sua conta tem agora outro endereço. Este já não permite iniciar sessão.",
)
HANDED_OVER = Phrase(
    "Váš účet převzal někdo jiný. Vaše heslo už neplatí.",
    "Someone else has taken over your account. Your password no longer works.",
    "Ihr Konto hat jemand anderes übernommen. Ihr Passwort gilt nicht mehr.",
    "Quelqu’un d’autre a repris votre compte. Votre mot de passe n’est plus valable.",
    "Outra pessoa assumiu a sua conta. A sua palavra-passe deixou de ser válida.",
)
CODES_ON = Phrase(
    "K vašemu účtu byla připojena nová ověřovací aplikace.",
    "A new authenticator app has been set up for your account.",
    "Für Ihr Konto wurde eine neue Authenticator-App eingerichtet.",
    "Une nouvelle application d’authentification a été associée à votre compte.",
    "Foi associada uma nova aplicação de autenticação à sua conta.",
)
CODES_OFF = Phrase(
    "Ověření kódem bylo u vašeho účtu vypnuto.",
    "Login codes have been turned off for your account.",
    "Die Anmeldecodes Ihres Kontos wurden ausgeschaltet.",
    "Les codes de connexion de votre compte ont été désactivés.",
    "Os códigos de acesso da sua conta foram desativados.",
)
RECOVERY_CODE_USED = Phrase(
    "U vašeho účtu byl použit záložní kód. Zbývá jich: {left}.",
    "A recovery code of your account has been used. Codes left: {left}.",
    "Ein Ersatzcode Ihres Kontos wurde benutzt. Verbleibend: {left}.",
    "Un code de secours de votre compte a été utilisé. Codes restants : {left}.",
    "Foi usado um código de recuperação da sua conta. Códigos restantes: {left}.",
)
TOKEN_MADE = Phrase(
    "K vašemu účtu byl vytvořen nový token pro API.",
    "A new API token has been made for your account.",
    "Für Ihr Konto wurde ein neues API-Token erstellt.",
    "Un nouveau jeton d’API a été créé pour votre compte.",
    "Foi criado um novo token de API para a sua conta.",
)


def alert(user: User, news: Phrase, to: str | None = None, **values: object) -> None:
    language = Language(user.locale)
    paragraphs = [language.say(news, **values), language.say(_ADVICE)]
    mail_user(user, language.say(_SUBJECT), paragraphs, to=to)
