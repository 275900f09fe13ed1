import { Tab, Tabs } from "@mui/material";
import { useListContext } from "react-admin";
import { TAB_ORDER, TABS } from "../../api/types";
import { t } from "../../i18n/catalogue";

export function PickupTabs() {
  const { filterValues, setFilters, displayedFilters } = useListContext();
  return (
    <Tabs
      variant="scrollable"
      value={filterValues.tab ?? TABS.ALL}
      onChange={(_, tab) => setFilters({ ...filterValues, tab }, displayedFilters)}
    >
      {TAB_ORDER.map((name) => (
        <Tab key={name} value={TABS[name]} label={t(`tabs.${name}`)} />
      ))}
    </Tabs>
  );
}
