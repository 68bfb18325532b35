/** In decimal degrees of WGS 84. */
export interface Position {
  latitude: number;
  longitude: number;
}

const degrees = (written = ''): number =>
  /^[+-]?\d+(?:[.,]\d+)?$/.test(written) ? Number(written.replace(',', '.')) : NaN;

/** Undefined for what is no place on Earth, and for the two zeros that stand for "not known". */
export function positionOf(north?: string, east?: string): Position | undefined {
  const [latitude, longitude] = [degrees(north), degrees(east)];
  const isOnEarth = Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180;
  return isOnEarth && (latitude !== 0 || longitude !== 0) ? { latitude, longitude } : undefined;
}
