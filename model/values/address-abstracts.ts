import type { Description, Text } from '../description.js';
import { distinct } from '../lists.js';
import { isWebAddress } from './addresses.js';

const isAddress = ({ value }: Text): boolean => isWebAddress(value);

/** A description that is only a web address is no abstract. It becomes a relation of this type. */
export function addressesAsRelations(description: Description, type?: string): Description {
  const { abstracts, relations } = description;
  if (!abstracts.some(isAddress)) return description;
  const known = new Set(relations.map(({ value }) => value));
  const added = distinct(abstracts.filter(isAddress).map(({ value }) => value))
    .filter((value) => !known.has(value))
    .map((value) => ({ value, type }));
  return {
    ...description,
    abstracts: abstracts.filter((each) => !isAddress(each)),
    relations: [...relations, ...added],
  };
}
