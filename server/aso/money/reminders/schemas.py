from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from marshmallow import ValidationError, fields, post_load, validates

from aso.foundation.core.phrases import LOCALES, Language
from aso.foundation.mail.faults import MailError
from aso.foundation.web.fields import Choice, Day, Many, Money, Text, Verbatim, Whole
from aso.foundation.web.listing import MAX_ROWS
from aso.foundation.web.schemas import Data, RecordSchema, Schema, shown
from aso.money.reminders import wording
from aso.money.reminders.choosing import Hold
from aso.money.reminders.models import Channel, ReminderStatus, Step, Tone
from aso.records.customers.schemas import CustomerNameSchema

MOST_STEPS = 6


class ClaimSchema(Schema):
    invoice_id = fields.Integer()
    number = fields.String()
    left = Money(allow_none=False)


class LetterSchema(Schema):
    subject = fields.String()
    text = fields.String()
    claims = shown(ClaimSchema, many=True)


class ReminderSchema(RecordSchema):
    customer_id = fields.Integer()
    customer = shown(CustomerNameSchema)
    date = Day()
    step = fields.Integer()
    amount = Money(allow_none=False)
    channel = Choice(Channel)
    recipients = fields.String(allow_none=True)
    status = Choice(ReminderStatus)
    sent_on = Day(allow_none=True)
    error_code = Choice(MailError, allow_none=True)
    letter = shown(LetterSchema)


class ReminderProposalSchema(Schema):
    customer_id = fields.Integer()
    customer_name = fields.String(attribute="letter.customer.name")
    step = fields.Integer()
    subject = fields.String(attribute="letter.subject")
    amount = Money(attribute="letter.amount", allow_none=False)
    claims = shown(ClaimSchema, many=True, attribute="letter.claims")
    channel = Choice(Channel)
    recipients = fields.List(fields.String())
    fingerprint = fields.String(metadata={"description": "Of all that it says, and to whom."})


class HeldReminderSchema(Schema):
    customer_id = fields.Integer()
    customer_name = fields.String()
    amount = Money(allow_none=False)
    reason = Choice(Hold)


class ReminderPreviewSchema(Schema):
    proposals = shown(ReminderProposalSchema, many=True)
    held = shown(HeldReminderSchema, many=True)


class ReminderMailSchema(Schema):
    subject = fields.String()
    paragraphs = fields.List(fields.String())


class SeenReminderSchema(Schema):
    customer_id = Whole(required=True)
    fingerprint = Verbatim(64, required=True)


@dataclass(frozen=True)
class SeenReminder:
    customer_id: int
    fingerprint: str


class SendRemindersSchema(Schema):
    proposals = Many(fields.Nested(SeenReminderSchema), most=MAX_ROWS, least=1, required=True)


@dataclass(frozen=True)
class SendReminders:
    proposals: Sequence[SeenReminder]


class PrintRemindersSchema(Schema):
    repeats_today = fields.Boolean(
        load_default=False, metadata={"description": "Also those that were printed today."}
    )


class ReminderStepSchema(Schema):
    days_past_due = Whole(1, 365, required=True)
    tone = Choice(Tone, required=True)
    least_amount = Money(required=True)
    texts = fields.Dict(
        keys=Choice(LOCALES),
        values=Text(2000),
        load_default=dict,
        metadata={"description": "By language, own words in place of the tone's."},
    )

    @post_load
    def as_step(self, data: Data, **_: Any) -> Step:
        data["texts"] = {locale: text for locale, text in data["texts"].items() if text}
        return Step(**data)


class ReminderPolicySchema(Schema):
    version = Whole()
    steps = Many(fields.Nested(ReminderStepSchema), most=MOST_STEPS, least=1, required=True)
    pause_days = Whole(
        1, 90, required=True, metadata={"description": "The least days between two to a customer."}
    )
    usual_texts = fields.Method(
        "texts_of_tones",
        dump_only=True,
        metadata={
            "description": "By tone and language.",
            "type": "object",
            "additionalProperties": {"type": "object", "additionalProperties": {"type": "string"}},
        },
    )

    def texts_of_tones(self, _: object) -> dict[str, dict[str, str]]:
        return {
            tone: {locale: Language(locale).say(phrase) for locale in LOCALES}
            for tone, phrase in wording.TEXTS.items()
        }

    @validates("steps")
    def each_comes_later(self, steps: Sequence[Step], **_: Any) -> None:
        # A step with an error of its own arrives as a dict.
        days = [step.days_past_due for step in steps if isinstance(step, Step)]
        if any(later <= earlier for earlier, later in pairwise(days)):
            raise ValidationError("notAscending")
