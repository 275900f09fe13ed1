import MapIcon from "@mui/icons-material/MapOutlined";
import { Box, Button, Typography } from "@mui/material";
import { useListContext, useStore } from "react-admin";
import { Link, useNavigate } from "react-router";
import { can, seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { Row } from "../../crud/Row";
import { useApi } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";
import { dotted, formatDay, formatMoney, formatNumber } from "../../i18n/format";
import { PlainMap } from "../../ui/PlainMap";
import { nextJobInWords } from "./HireFacts";

type Hire = Api["SkipHire"];

const MOST_PINS = 2000;
// The first is drawn on top.
const KINDS: { label: Key; color: string; has(hire: Hire): boolean }[] = [
  { label: "skips.tooLong", color: "#b3261e", has: (hire) => hire.isStandingTooLong },
  { label: "skips.states.toCollect", color: "#9a5b00", has: ({ state }) => state === "toCollect" },
  { label: "skips.states.onSite", color: "#12704e", has: ({ state }) => state === "onSite" },
  { label: "skips.states.ordered", color: "#1d63b8", has: ({ state }) => state === "ordered" },
];
const kindOf = (hire: Hire) => KINDS.find(({ has }) => has(hire))!;

const useIsMapShown = () => useStore("skipHires.isMapShown", true);

export function ListButtons() {
  const [isShown, setShown] = useIsMapShown();
  if (!seesOffice()) return null;
  return (
    <>
      <Button startIcon={<MapIcon />} onClick={() => setShown(!isShown)}>
        {t(isShown ? "skips.hideMap" : "skips.showMap")}
      </Button>
      {can("list", "skipStocks") && (
        <Button component={Link} to={pathTo.list("skipStocks")} variant="outlined">
          {t("skips.stock")}
        </Button>
      )}
    </>
  );
}

/** Every skip of the list's filter that is out or ordered, whatever the list's page. */
export function HiresMap() {
  const { filterValues } = useListContext();
  const [isShown] = useIsMapShown();
  const navigate = useNavigate();
  const enabled = isShown && seesOffice() && filterValues.isCurrent !== false;
  const query = {
    filter: { ...filterValues, isCurrent: true },
    sort: ["standingSince", "ASC"],
    range: [0, MOST_PINS - 1],
  };
  const hires = useApi<Hire[]>("skipHires", query, { enabled }).data ?? [];
  const located = hires.filter(({ pickupPlace }) => pickupPlace.lat !== null).toReversed();
  if (!enabled || !located.length) return null;

  return (
    <Box sx={{ p: 1.5, pb: 0 }}>
      <PlainMap
        label={t("skips.map")}
        height={300}
        pins={located.map(pinOf)}
        onPinClick={(index) => navigate(pathTo.show("skipHires", located[index]!.id))}
      />
      <Row sx={{ gap: 2, mt: 1 }}>
        {KINDS.map((kind) => (
          <Typography key={kind.label} variant="body2" color="textSecondary">
            <span aria-hidden style={{ color: kind.color }}>
              {"● "}
            </span>
            {`${t(kind.label)}: ${formatNumber(hires.filter((hire) => kindOf(hire) === kind).length)}`}
          </Typography>
        ))}
        {located.length < hires.length && (
          <Typography variant="body2" color="textSecondary">
            {`${t("route.unlocated")}: ${formatNumber(hires.length - located.length)}`}
          </Typography>
        )}
      </Row>
    </Box>
  );
}

function pinOf(hire: Hire) {
  const { pickupPlace, service, skipNumber, deliveredOn } = hire;
  const since = deliveredOn && t("skips.since", { day: formatDay(deliveredOn) });
  // Not every access is told what a skip has earned.
  const earned = hire.earned && formatMoney(hire.earned);
  return {
    lat: pickupPlace.lat!,
    lon: pickupPlace.lon!,
    color: kindOf(hire).color,
    title: dotted(pickupPlace.name, service.name, skipNumber, since, nextJobInWords(hire), earned),
  };
}
