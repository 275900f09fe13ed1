import type { Api } from "../api/types";
import { addressOf } from "../ui/address";
import type { Day } from "./day";
import { read, write } from "./storage";

export const NAVIGATORS = { google: "Google Maps", mapy: "Mapy.com", waze: "Waze" };
export type Navigator = keyof typeof NAVIGATORS;

export const preferredNavigator = () => (read("navigator") ?? "google") as Navigator;
export const preferNavigator = (navigator: Navigator) => write("navigator", navigator);

/** Waze takes no waypoints, so its users get the route's legs in Google Maps. */
export const legProvider = (navigator: Navigator) => (navigator === "mapy" ? "mapy" : "google");

export const locatedBefore = (stops: Api["Stop"][], stop: Api["Stop"]) =>
  stops.slice(0, stops.indexOf(stop)).findLast(({ lat }) => lat !== null);

/** For a day that an earlier release saved, which has no templates until it is loaded again. */
const PHONES_OWN_APP: Api["LinkTemplates"] = {
  toAddress: "geo:0,0?q={address}",
  toPoint: "geo:0,0?q={latLon}",
  betweenPoints: "geo:0,0?q={latLon}",
};

type Destination = Pick<Api["Stop"], "lat" | "lon" | "name"> & Partial<Api["Stop"]>;

/**
 * Fills in the server's template for the chosen app. The templates are saved with the day, so this
 * needs no signal. `from` is the stop that the driver sets off from.
 */
export function navigationUrl(day: Day, to: Destination, from?: Api["Stop"]) {
  const gaps: Record<string, string> = {
    address: (to.pickupPlace && addressOf(to.pickupPlace)) || to.name,
    latLon: `${to.lat},${to.lon}`,
    lonLat: `${to.lon},${to.lat}`,
    fromLonLat: `${from?.lon},${from?.lat}`,
  };
  const links = day.navigation?.[preferredNavigator()] ?? PHONES_OWN_APP;
  let template = links.betweenPoints;
  if (to.lat === null) template = links.toAddress;
  else if (from?.lat == null) template = links.toPoint;
  return template.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(gaps[name]!));
}
