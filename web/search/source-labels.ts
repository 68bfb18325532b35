import { ChoicesDocument } from '../api/operations.generated.js';
import { useQuery } from '../api/use-query.js';

/** Gives the label of a source, if the operator has given it one. */
export function useSourceLabels(): (name: string | null | undefined) => string | undefined {
  const sources = useQuery(ChoicesDocument, {}).data?.sources;
  return (name) => sources?.find((source) => source.name === name)?.label ?? undefined;
}
