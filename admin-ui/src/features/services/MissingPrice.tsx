import { put } from "../../api/client";
import { today } from "../../api/installation";
import { isAdmin } from "../../api/session";
import type { Api } from "../../api/types";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { text as crud } from "../../crud/messages";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { text } from "./messages";

const f = fieldKinds<Api["ListPrice"]>();
const fields = [
  f.money("price", crud.price, { required: true }),
  f.day("validFrom", crud.validFrom, { required: true, initial: today }),
];

/** An import makes many services without a price, so each can get one straight from the list. */
export function MissingPrice({ service: { id, name, prices, version } }: { service: Api["Service"] }) {
  if (!isAdmin()) return <Tag label={t(text.noPrice)} tone="warning" />;
  return (
    <span onClick={(event) => event.stopPropagation()}>
      <DialogButton
        button={{ size: "small", color: "warning", sx: { py: 0, whiteSpace: "nowrap" } }}
        label={t(text.fillPrice)}
        title={name}
        fields={fields}
        act={(price) => put(`services/${id}`, { prices: [...prices, price], version })}
      />
    </span>
  );
}
