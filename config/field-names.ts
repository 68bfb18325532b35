import { FIELDS, type Field } from '../model/fields.js';

/** The field of this name, in any letter case and with or without `-` and `_`. */
export function fieldNamed(name: string): Field | undefined {
  const letters = name.toLowerCase().replace(/[-_]/g, '');
  return FIELDS.find((field) => field.toLowerCase() === letters);
}
