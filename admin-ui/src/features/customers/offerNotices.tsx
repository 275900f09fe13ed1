import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import type { NoticeProps } from "../../crud/descriptor";
import { Repricing } from "../services/Repricing";
import { repricedByOffer } from "./offerChanges";

type Offer = Api["Offer"];

export function OfferNotice({ record, payload }: NoticeProps<Offer>) {
  return repricedByOffer(record, payload).map((reach, index) => (
    <Repricing key={index} {...reach} />
  ));
}

export function OfferRemovalNotice({ record }: { record: Offer }) {
  return record.validFrom && record.validFrom > today() ? null : <OfferNotice payload={record} />;
}
