import { gather } from '../../model/lists.js';
import type { Measurement } from '../../model/museum-object.js';
import { children, first, select, text, type XmlElement } from '../../xml/tree.js';
import { terms } from './values.js';

function label(parent: XmlElement | undefined, local: string): string | undefined {
  return terms(children(parent, local), undefined)[0]?.value;
}

/** One entry for each displayed statement, then one for each measured value. */
export function measurements(sets: XmlElement[]): Measurement[] {
  return gather(sets, (set) => {
    const extent = label(first(set, 'objectMeasurements'), 'extentMeasurements');
    const found: Measurement[] = [];
    for (const element of children(set, 'displayObjectMeasurements')) {
      const display = text(element);
      if (display) found.push({ display, extent });
    }
    for (const measured of select(set, 'objectMeasurements/measurementsSet')) {
      const value = text(first(measured, 'measurementValue'));
      const type = label(measured, 'measurementType');
      if (value) found.push({ type, value, unit: label(measured, 'measurementUnit'), extent });
    }
    return found;
  });
}

/** What was displayed or, when nothing was, the values in words. */
export function measurementTexts(all: Measurement[]): string[] {
  const displayed = gather(all, ({ display }) => (display ? [display] : []));
  if (displayed.length > 0) return displayed;
  return all.map(({ type, value, unit }) =>
    [type && `${type}:`, value, unit].filter(Boolean).join(' '),
  );
}
