import { useWatch } from "react-hook-form";
import { put } from "../../api/client";
import { today } from "../../api/installation";
import { canEdit } from "../../api/rights";
import type { Api } from "../../api/types";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { repricedPeriod } from "./priceChanges";
import { pricedFor } from "./PriceInput";
import { Repricing, wholeDay } from "./Repricing";

const f = fieldKinds<Api["ListPrice"]>();
const fields = [
  f.money("price", "crud.price", { required: true }),
  f.day("validFrom", "crud.validFrom", { required: true, initial: today }),
];

/** An import makes many services without a price, so each can get one straight from the list. */
export function MissingPrice({ service }: { service: Api["Service"] }) {
  const { id, name, prices, version } = service;
  if (!canEdit("services")) return <Tag label={t("services.noPrice")} tone="warning" />;
  return (
    <span onClick={(event) => event.stopPropagation()}>
      <DialogButton
        button={{ size: "small", color: "warning", sx: { py: 0, whiteSpace: "nowrap" } }}
        label={t("services.fillPrice")}
        title={name}
        fields={pricedFor(service, fields)}
        act={(price) => put(`services/${id}`, { prices: [...prices, price], version })}
      >
        <Reached serviceId={id} prices={prices} />
      </DialogButton>
    </span>
  );
}

function Reached({ serviceId, prices }: { serviceId: number; prices: Api["ListPrice"][] }) {
  const validFrom = wholeDay(useWatch({ name: "validFrom" }));
  // Which days it reaches does not depend on the amount.
  const period = validFrom && repricedPeriod(prices, [...prices, { validFrom, price: "0" }]);
  return period && <Repricing of="listPrice" serviceId={serviceId} {...period} />;
}
