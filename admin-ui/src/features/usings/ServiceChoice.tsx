import { FormControlLabel, ListItemText, Radio, RadioGroup } from "@mui/material";
import { useController, useWatch } from "react-hook-form";
import type { Api } from "../../api/types";
import { Loaded } from "../../crud/Page";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted } from "../../i18n/format";
import { useIsByTicket } from "../services/PriceInput";
import { firstDayFor, limitInWords, useOrderable } from "./orderable";
import { priceInWords } from "./Quote";

/** What a customer may order, each at their own price. */
export function ServiceChoice() {
  const { field } = useController({ name: "serviceId" });
  return (
    <Loaded query={useOrderable()}>
      {(services) => (
        <RadioGroup
          aria-label={t("common.service")}
          value={field.value ?? ""}
          onChange={(_, id) => field.onChange(Number(id))}
        >
          {services.map((service) => (
            <FormControlLabel
              key={service.id}
              value={service.id}
              control={<Radio />}
              label={<Offered {...service} />}
              disableTypography
            />
          ))}
        </RadioGroup>
      )}
    </Loaded>
  );
}

function Offered(service: Api["OrderableService"]) {
  const { pickupPlaceId, date } = useWatch();
  const day = firstDayFor(service, date);
  const query = { serviceId: service.id, pickupPlaceId: pickupPlaceId ?? undefined, date: day };
  const quote = useApi<Api["Quote"]>("prices/quote", query).data;
  const isByTheTonne = useIsByTicket(service.id);
  return (
    <ListItemText
      primary={service.name}
      secondary={quote ? dotted(priceInWords(quote, isByTheTonne), limitInWords(service)) : "…"}
    />
  );
}
