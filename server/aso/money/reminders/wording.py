"""What a reminder says, in the language of its customer's invoices."""

from aso.foundation.core.phrases import Language, Phrase
from aso.money.invoices import phrases as words
from aso.money.invoices.payment import account_number, in_fours
from aso.money.reminders.models import Channel, Letter, Step, Tone

_SUBJECTS = {
    Tone.FRIENDLY: Phrase("Payment reminder"),
    Tone.FIRM: Phrase("Overdue notice"),
    Tone.FINAL: Phrase("Final notice"),
}
TEXTS = {
    Tone.FRIENDLY: Phrase(
        "We have not yet received your payment for the invoices below. It may have slipped your"
        " attention, so we kindly ask you to pay what is left."
    ),
    Tone.FIRM: Phrase(
        "The invoices below are past due and still unpaid. Please pay what is left within"
        " 7 days, or tell us what stands in the way."
    ),
    Tone.FINAL: Phrase(
        "The invoices below are long past due. Unless you pay what is left within 7 days, we may"
        " suspend our services and take steps to recover the debt."
    ),
}
GREETING = Phrase("Dear customer,")
IF_PAID = Phrase("If you have paid in the last few days, thank you, and please disregard this.")
_CLAIM = Phrase("Invoice {number}, due on {due}: {left} left to pay")
_CODE_ATTACHED = Phrase("The attached PDF has the details for your payment.")


def language_of(letter: Letter) -> Language:
    return Language.of_country(letter.customer.country)


def subject_of(step: Step, language: Language) -> str:
    return language.say(_SUBJECTS[step.tone])


def text_of(step: Step, language: Language) -> str:
    return step.texts.get(language.locale) or language.say(TEXTS[step.tone])


def payment_terms(letter: Letter) -> list[tuple[str, str]]:
    say = language_of(letter).say
    terms = [
        (say(words.SYMBOL), letter.variable_symbol),
        (say(words.ACCOUNT), account_number(letter.iban)),
        ("IBAN", in_fours(letter.iban)),
    ]
    return [(title, value) for title, value in terms if value]


def paragraphs_of(letter: Letter, channel: Channel) -> list[str]:
    language = language_of(letter)
    say = language.say
    claims = [
        say(
            _CLAIM,
            number=claim.number,
            due=language.day(claim.due_date),
            left=language.money(claim.left),
        )
        for claim in letter.claims
    ]
    terms = [(say(words.TO_PAY), language.money(letter.amount)), *payment_terms(letter)]
    ending = [_CODE_ATTACHED, IF_PAID] if channel == Channel.MAIL else [IF_PAID]
    return [
        say(GREETING),
        letter.text,
        "\n".join(claims),
        "\n".join(f"{title}: {value}" for title, value in terms),
        " ".join(say(phrase) for phrase in ending),
    ]
