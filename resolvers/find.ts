import type { Context } from '../loaders/context.js';
import { bareIdentifier } from '../model/repository.js';
import { RecordView } from './record-view.js';

/** By our identifier, bare or with its namespace. */
export async function findRecord(
  identifier: string | undefined,
  { records, repository }: Context,
): Promise<RecordView | undefined> {
  if (identifier === undefined) return undefined;
  const stored = await records.byId(bareIdentifier(identifier, repository));
  return stored && new RecordView(stored, repository);
}

/** By the name of a source and the identifier that the partner gave. */
export async function findRecordBySource(
  source: string | undefined,
  sourceIdentifier: string | undefined,
  { records, repository }: Context,
): Promise<RecordView | undefined> {
  if (source === undefined || sourceIdentifier === undefined) return undefined;
  const stored = await records.bySource({ source, sourceIdentifier });
  return stored && new RecordView(stored, repository);
}
