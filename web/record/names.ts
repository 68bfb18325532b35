import { joined } from '../text/format.js';

interface HasUnit {
  archivalUnit?: {
    unitIds: string[];
    containers: { type?: string | null; value: string }[];
  } | null;
}

/** What tells a component from others of its title: its reference code, else its box and folder. */
export function referenceOf({ archivalUnit }: HasUnit): string | undefined {
  const housing = archivalUnit?.containers.map(({ type, value }) => joined([type, value], ' '));
  return archivalUnit?.unitIds[0] ?? housing?.join(', ');
}

/** As in "Rembrandt (workshop of)". */
export function qualifiedName({
  value,
  qualifier,
}: {
  value: string;
  qualifier?: string | null;
}): string {
  return qualifier ? `${value} (${qualifier})` : value;
}
