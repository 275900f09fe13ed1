import { useState, type ComponentProps } from "react";
import { t } from "../i18n/catalogue";
import { editableDecimal, formatKilograms, parseDecimal } from "../i18n/format";
import { doubtAbout } from "../i18n/weights";

/** What is wrong with a value, and any weights that may have been meant. */
export type Objection = { question: string; answers?: string[] } | undefined;

interface Props extends ComponentProps<"input"> {
  label: string;
  check(typed: string): Objection;
}

export const checkNumber = (typed: string): Objection =>
  /^\d+(\.\d+)?$/.test(parseDecimal(typed)) ? undefined : { question: t("errors.invalid") };

export const checkWeight = (typed: string): Objection => checkNumber(typed) ?? doubtAbout(typed);

/** Holds its form back while it has an objection, which it shows once the driver tries to go on. */
export function CheckedInput({ label, check, defaultValue = "", ...input }: Props) {
  const [typed, setTyped] = useState(String(defaultValue));
  const [isTried, setTried] = useState(false);
  const objection = typed.trim()
    ? check(typed)
    : input.required
      ? { question: t("errors.required") }
      : undefined;
  return (
    <div className="checked">
      <label className="field">
        {label}
        <input
          {...input}
          ref={(element) => element?.setCustomValidity(objection?.question ?? "")}
          value={typed}
          aria-invalid={isTried && !!objection}
          onChange={({ target }) => {
            setTyped(target.value);
            setTried(false);
          }}
          onInvalid={(event) => {
            // In place of the browser's own bubble, which would cover the answers.
            event.preventDefault();
            event.currentTarget.scrollIntoView({ block: "center" });
            setTried(true);
          }}
        />
      </label>
      {isTried && objection && (
        <div className="actions">
          <p className="error wide" role="alert">
            {objection.question}
          </p>
          {objection.answers?.map((answer) => (
            <button
              key={answer}
              type="button"
              className="button"
              onClick={() => setTyped(editableDecimal(answer))}
            >
              {formatKilograms(answer)}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
