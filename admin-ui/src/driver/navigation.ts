import type { Api } from "../api/types";
import { addressOf } from "../ui/address";

export const NAVIGATORS = { google: "Google Maps", mapy: "Mapy.com", waze: "Waze" };
export type Navigator = keyof typeof NAVIGATORS;

export const preferredNavigator = () => (localStorage.getItem("navigator") ?? "google") as Navigator;
export const preferNavigator = (navigator: Navigator) => localStorage.setItem("navigator", navigator);

/** Waze takes no waypoints, so its users get the route's legs in Google Maps. */
export const legProvider = (navigator: Navigator) => (navigator === "mapy" ? "mapy" : "google");

const link = (base: string, query: Record<string, string>) => `${base}?${new URLSearchParams(query)}`;

export function navigationUrl(
  { lat, lon, pickupPlace, name }: Pick<Api["Stop"], "lat" | "lon" | "name"> & Partial<Api["Stop"]>,
  navigator = preferredNavigator(),
) {
  const address = (pickupPlace && addressOf(pickupPlace)) || name;
  const point = lat === null ? undefined : `${lat},${lon}`;
  if (navigator === "waze")
    return link("https://waze.com/ul", { ...(point ? { ll: point } : { q: address }), navigate: "yes" });
  if (navigator === "google")
    return link("https://www.google.com/maps/dir/", { api: "1", destination: point ?? address, travelmode: "driving" });
  return point
    ? link("https://mapy.com/fnc/v1/route", { end: `${lon},${lat}`, routeType: "car_fast", navigate: "true" })
    : link("https://mapy.com/fnc/v1/search", { query: address });
}
