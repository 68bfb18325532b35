// Finds what a curator asks about, by any identifier. It says that a record was never sent only
// when nothing suggests otherwise.
import { SheafError } from '../../model/errors.js';
import { mintIdentifier } from '../../model/holding.js';
import { isDefined } from '../../model/lists.js';
import { publicUrl } from '../../model/public-url.js';
import type { Tables } from '../../store/backend.js';
import type { ReadStore } from '../../store/read-store.js';
import {
  byOurIdentifier,
  byTheirIdentifier,
  notSent,
  subjectNamed,
  type Reference,
  type Subject,
} from '../find.js';
import { listLog } from '../log.js';
import type { Sources } from '../sources.js';
import { lookInside, type Findings } from './look-inside.js';

export interface Found {
  subject: Subject;
  /** Present if it was found by an identifier that stands in it. */
  foundBy?: string;
  /** Present if it was found by an identifier that it no longer has. */
  firstSentAs?: string;
}

/**
 * Our identifiers are made from the partner's first ones. So these still find a record whose
 * source was removed, or that has followed its partner to a new identifier.
 */
async function byFirstIdentifier(
  tables: Tables,
  store: ReadStore,
  sources: Sources,
  { identifier, source }: Reference,
): Promise<Subject | undefined> {
  const all = [...sources.current, ...sources.removed];
  const known = all.flatMap(({ settings, formerUrls }) => [publicUrl(settings.url), ...formerUrls]);
  const urls = [...(await store.setValues()).baseUrls, ...known.filter(isDefined)];
  const heads = await tables.heads([
    ...all.map(({ name }) => mintIdentifier(undefined, name, identifier)),
    ...urls.map((url) => mintIdentifier(url, '', identifier)),
  ]);
  const head = heads.find(({ sourceId }) => (sources.idOf(source) ?? sourceId) === sourceId);
  return head && (await byOurIdentifier(tables, head.id))[0];
}

/** For `FINDING-AID#KEY`, where the finding aid is known and the component is not. */
async function whyNoComponent(
  tables: Tables,
  identifier: string,
  sourceId: number | undefined,
): Promise<string | undefined> {
  const at = identifier.lastIndexOf('#');
  const [root, key] = [identifier.slice(0, at), identifier.slice(at + 1)];
  const [subject] = at > 0 ? await byTheirIdentifier(tables, root, sourceId) : [];
  if (!subject) return undefined;
  const marks = subject.holdings.flatMap(({ internalMarks = [] }) => internalMarks);
  if (marks.some((mark) => mark.key === key && mark.digest === undefined)) {
    return `the partner has marked the component "${key}" of "${root}" as internal, so it was left out`;
  }
  return `"${root}" was sent, but the store has no component "${key}" of it. Look for "${root}" itself`;
}

async function whyNotFound(
  tables: Tables,
  sources: Sources,
  reference: Reference,
  findings: Findings,
): Promise<string> {
  const rekey = await listLog(tables, { source: reference.source, action: 'rekey' }).next();
  const undo = await listLog(tables, { source: reference.source, action: 'undo' }).next();
  const removed = reference.source === undefined ? sources.removed.map(({ name }) => name) : [];
  const doubts = [
    findings.unreadable.length > 0 &&
      `It stands in refused records that cannot be read; look for their quarantine entries: ${findings.unreadable.join(', ')}`,
    findings.isCut && 'So many records have that text that not all were read: name the source',
    !rekey.done && 'It may be an identifier from before a rekey: look for its new one',
    !undo.done && 'It may have come in a run that was undone',
    removed.length > 0 && `It may have come from a source that was removed: ${removed.join(', ')}`,
  ].filter((doubt) => doubt !== false);
  if (doubts.length > 0) {
    return [`no record "${reference.identifier.trim()}" was found`, ...doubts].join('. ');
  }
  return `${notSent(reference)}, as far as the store can tell. It keeps nothing of components that are marked internal, of earlier versions, or of skipped records that have no identifier`;
}

function nameOf(sources: Sources, { holdings, entries }: Subject): string {
  const [sent] = [...holdings, ...entries];
  const source = sent ? ` (${sources.numbered(sent.sourceId).name})` : '';
  return `${sent?.identifier ?? entries[0]?.id ?? ''}${source}`;
}

/** Throws unless exactly one record answers to the reference. */
export async function findAnywhere(
  tables: Tables,
  store: ReadStore,
  sources: Sources,
  reference: Reference,
): Promise<Found> {
  const identifier = reference.identifier.trim();
  const sourceId = sources.idOf(reference.source);
  const named = await subjectNamed(tables, sources, reference);
  if (named) return { subject: named };

  const findings = await lookInside(tables, sources, identifier, sourceId);
  const [subject, ...others] = findings.subjects;
  if (subject && others.length === 0) return { subject, foundBy: identifier };
  if (subject) {
    const names = findings.subjects.map((each) => nameOf(sources, each)).join(', ');
    throw new SheafError(
      'CONFLICT',
      `"${identifier}" stands in several records; look for one of these: ${names}`,
    );
  }
  const former = await byFirstIdentifier(tables, store, sources, { ...reference, identifier });
  if (former) return { subject: former, firstSentAs: identifier };
  const why = await whyNoComponent(tables, identifier, sourceId);
  throw new SheafError(
    'NOT_FOUND',
    why ?? (await whyNotFound(tables, sources, reference, findings)),
  );
}
