import { Divider, Stack, Typography } from "@mui/material";
import { can } from "../../api/rights";
import { isAvailable, type Descriptor, type Stored } from "../../crud/descriptor";
import { RelatedList } from "../../crud/list/RelatedList";
import { t } from "../../i18n/catalogue";
import { customerFees } from "./fees";
import { populations } from "./populations";
import { YearlyTonnes } from "./YearlyTonnes";

/** A customer's tab with all that only villages have. */
export function VillagePanel({ record }: { record: Stored }) {
  const lists: Descriptor[] = [populations, customerFees];
  return (
    <Stack divider={<Divider />}>
      {can("read", "yearlyTonnes") && (
        <div>
          <YearlyTonnes customerId={record.id} />
        </div>
      )}
      {lists.filter(isAvailable).map((descriptor) => (
        <div key={descriptor.name}>
          <Typography variant="h2" sx={{ px: 2, pt: 2, pb: 1 }}>
            {t(descriptor.labels.list)}
          </Typography>
          <RelatedList descriptor={descriptor} filter={{ customerId: record.id }} />
        </div>
      ))}
    </Stack>
  );
}
