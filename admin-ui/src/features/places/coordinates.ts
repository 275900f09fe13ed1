const NUMBER = String.raw`(-?\d{1,3}[.,]\d+)\s*°?\s*`;
const PAIR = new RegExp(String.raw`^\s*${NUMBER}([NS]?)[\s,;]+${NUMBER}([EW]?)\s*$`, "i");

/** A latitude and a longitude as Google Maps or Mapy.com copy them. */
export function parseCoordinates(pasted: string): [lat: number, lon: number] | undefined {
  const [, lat, north, lon, east] = PAIR.exec(pasted) ?? [];
  if (!lat || !lon) return undefined;
  const signed = (number: string, side = "") =>
    Number(number.replace(",", ".")) * (/[SW]/i.test(side) ? -1 : 1);
  return [signed(lat, north), signed(lon, east)];
}
