import L from "leaflet";

/** Lets the user drag a rectangle on the map instead of panning it. Gives the way to stop. */
export function listenForArea(map: L.Map, onArea: (bounds: L.LatLngBounds) => void) {
  const box = map.getContainer();
  const listeners = new AbortController();
  const on = (
    name: "pointerdown" | "pointermove" | "pointerup",
    listener: (event: PointerEvent) => void,
  ) => box.addEventListener(name, listener, { signal: listeners.signal });
  let corner: L.LatLng | undefined;
  let rectangle: L.Rectangle | undefined;

  on("pointerdown", (event) => {
    corner = map.mouseEventToLatLng(event);
    rectangle?.remove();
    rectangle = L.rectangle(L.latLngBounds(corner, corner), {
      weight: 1,
      interactive: false,
    }).addTo(map);
    box.setPointerCapture(event.pointerId);
  });
  on(
    "pointermove",
    (event) =>
      corner && rectangle?.setBounds(L.latLngBounds(corner, map.mouseEventToLatLng(event))),
  );
  on("pointerup", () => rectangle && onArea(rectangle.getBounds()));
  map.dragging.disable();
  Object.assign(box.style, { cursor: "crosshair", touchAction: "none" });

  return () => {
    listeners.abort();
    rectangle?.remove();
    map.dragging.enable();
    Object.assign(box.style, { cursor: "", touchAction: "" });
  };
}
