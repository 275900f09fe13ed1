import { Alert, Typography } from "@mui/material";
import type { Api } from "../../api/types";
import { PlainTable } from "../../crud/PlainTable";
import { PrintButton, PrintSheet } from "../../crud/PrintSheet";
import { Row } from "../../crud/Row";
import { t } from "../../i18n/catalogue";
import { dotted, formatDay } from "../../i18n/format";
import { newDaysOf } from "./MovedPlans";

// A town has hundreds of plans. The printed list has them all.
const LINES_ON_SCREEN = 3;

type Props = Api["Consequences"] & { isDone?: boolean };

/** Who is mailed, and once it is done, the list of those whom the office has to tell. */
export function Audience({ moved, mailedCount, unreachable, isDone }: Props) {
  if (!mailedCount && !unreachable.length) return null;
  const mailed = mailedCount ? t("week.mailed", { count: mailedCount }) : "";
  const unmailed = t("week.unreachable", { count: unreachable.length });
  if (!unreachable.length) return <Alert severity="info">{mailed}</Alert>;
  if (!isDone) return <Alert severity="info">{`${mailed} ${unmailed}`}</Alert>;

  const news = new Map(unreachable.map(({ id }) => [id, [] as string[]]));
  for (const each of moved) {
    const first = each.startsOn && each.date && t("rounds.from", { day: formatDay(each.date) });
    news.get(each.customerId)?.push(dotted(each.name, each.service, newDaysOf(each), first));
  }
  function newsOf(id: number, most = Infinity) {
    const all = news.get(id)!;
    const rest = all.length > most ? [t("crud.andMore", { count: all.length - most })] : [];
    return [...all.slice(0, most), ...rest].map((line, at) => <div key={at}>{line}</div>);
  }
  return (
    <>
      {mailed && <Alert severity="info">{mailed}</Alert>}
      <Row sx={{ justifyContent: "space-between" }}>
        <Typography variant="h3">{unmailed}</Typography>
        <PrintButton />
      </Row>
      <PlainTable
        label={unmailed}
        rows={unreachable}
        maxHeight={380}
        columns={[
          { label: "common.customer", show: (customer) => customer.name },
          { label: "common.phone", show: ({ phone }) => <span className="unbroken">{phone}</span> },
          { label: "week.newDays", show: ({ id }) => newsOf(id, LINES_ON_SCREEN) },
        ]}
      />
      <PrintSheet>
        <h1>{unmailed}</h1>
        <table>
          <tbody>
            {unreachable.map(({ id, name, street, city, phone }) => (
              <tr key={id}>
                <td>☐</td>
                <td>{dotted(name, street, city)}</td>
                <td>{phone}</td>
                <td>{newsOf(id)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </PrintSheet>
    </>
  );
}
