import { Button } from "@mui/material";
import { useState } from "react";
import { fieldKinds } from "../../crud/fields";
import { ActionDialog } from "../../crud/form/DialogButton";
import { t } from "../../i18n/catalogue";
import { records } from "../server/client";
import { nextId } from "../server/listing";
import { EmailInput, entered, filledFrom } from "../widgets/forms";
import { newEmail, type Email } from "./data";

type Letter = { to: string; subject: string; message: string };

const field = fieldKinds<Letter>();
const FIELDS = [
  field.text("to", "samples.email.to", { required: true, Input: EmailInput }),
  field.text("subject", "samples.email.subject", { required: true }),
  field.note("message", "samples.email.message", { required: true }),
];

function asHtml(typed: string) {
  return Object.assign(document.createElement("p"), { innerText: typed }).outerHTML;
}

export function Compose({ replyTo }: { replyTo?: Email }) {
  function send({ to, subject, message }: Letter) {
    const letter = { to: [{ name: to, email: to }], subject, message: asHtml(message) };
    records.emails.push(newEmail(nextId(records.emails), letter));
  }
  const title = t(replyTo ? "samples.email.reply" : "samples.email.compose");
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant={replyTo ? "outlined" : "contained"} onClick={() => setOpen(true)}>
        {title}
      </Button>
      {isOpen && (
        <ActionDialog
          title={title}
          label={t("samples.words.send")}
          fields={filledFrom(
            FIELDS,
            replyTo ? { to: replyTo.from.email, subject: `Re: ${replyTo.subject}` } : {},
          )}
          act={async (_payload, _key, values) => send(entered(FIELDS, values))}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
