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
