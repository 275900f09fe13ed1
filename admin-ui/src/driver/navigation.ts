import type { Api } from "../api/types";
import { addressOf } from "../ui/address";
import { read, write } from "./storage";

export const NAVIGATORS = { google: "Google Maps", mapy: "Mapy.com", waze: "Waze" };
export type Navigator = keyof typeof NAVIGATORS;

export const preferredNavigator = () => (read("navigator") ?? "google") as Navigator;
export const preferNavigator = (navigator: Navigator) => write("navigator", navigator);

/** Waze takes no waypoints, so its users get the route's legs in Google Maps. */
export const legProvider = (navigator: Navigator) => (navigator === "mapy" ? "mapy" : "google");

export const locatedBefore = (stops: Api["Stop"][], stop: Api["Stop"]) =>
  stops.slice(0, stops.indexOf(stop)).findLast(({ lat }) => lat !== null);

const link = (base: string, query: Record<string, string>) =>
  `${base}?${new URLSearchParams(query)}`;

/** `from` is the stop that the driver sets off from. Only Mapy.com needs it. */
export function navigationUrl(
  { lat, lon, pickupPlace, name }: Pick<Api["Stop"], "lat" | "lon" | "name"> & Partial<Api["Stop"]>,
  from?: Api["Stop"],
) {
  const navigator = preferredNavigator();
  const address = (pickupPlace && addressOf(pickupPlace)) || name;
  const point = lat === null ? undefined : `${lat},${lon}`;
  if (navigator === "waze")
    return link("https://waze.com/ul", {
      ...(point ? { ll: point } : { q: address }),
      navigate: "yes",
    });
  if (navigator === "google")
    return link("https://www.google.com/maps/dir/", {
      api: "1",
      destination: point ?? address,
      travelmode: "driving",
    });
  const start: Record<string, string> =
    from?.lat == null ? {} : { start: `${from.lon},${from.lat}` };
  return point
    ? link("https://mapy.com/fnc/v1/route", {
        ...start,
        end: `${lon},${lat}`,
        routeType: "car_fast",
        navigate: "true",
      })
    : link("https://mapy.com/fnc/v1/search", { query: address });
}
