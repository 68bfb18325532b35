// Why a record is public or not.
import { isUndoneCreation, type Holding } from '../../model/holding.js';
import type { Tables } from '../../store/backend.js';
import { subjectOf, type Subject } from '../find.js';
import type { Sources } from '../sources.js';
import { winningHolding } from '../stored.js';
import type { Standing } from './facts.js';

export async function findingAidOf(
  tables: Tables,
  { sourceId, part }: Holding,
): Promise<Holding | undefined> {
  return part && (await tables.holdings({ sourceId, identifiers: [part.root] }))[0];
}

/** For a component that its finding aid no longer has. */
function standingOfMissing(component: Holding, root: Holding): Standing {
  const { runId, undone = root.undone } = component;
  if (undone && undone.runId === runId && !component.undone?.restriction)
    return { state: 'undone' };
  const whole = (root.internalMarks ?? []).filter(({ digest }) => digest === undefined);
  const keys = [...whole.map(({ key }) => key), ...(root.undone?.internal?.keys ?? [])];
  const { key, parentKey } = component.part ?? {};
  if (keys.some((each) => each !== undefined && (each === key || each === parentKey))) {
    return { state: 'internal' };
  }
  // An internal component without an id cannot be told from one that was removed.
  const hasUnnamed = root.internalMarks?.some((mark) => mark.key === undefined) ?? true;
  const mayBeInternal = root.internalDigest !== undefined && hasUnnamed;
  return { state: 'deleted', cause: mayBeInternal ? 'removed-or-internal' : 'removed-component' };
}

async function standingOfComponent(
  tables: Tables,
  sources: Sources,
  component: Holding,
): Promise<Standing> {
  const root = await findingAidOf(tables, component);
  if (root && !root.deleted && component.deleted) return standingOfMissing(component, root);
  if (!root?.deleted) return { state: 'deleted', cause: 'unit-above' };
  const { state } = await standingOf(tables, sources, await subjectOf(tables, root.recordId));
  // Another source's version of the finding aid is served, and that has no such component.
  if (state === 'public' || state === 'draft')
    return { state: 'deleted', cause: 'removed-component' };
  return { state, cause: 'finding-aid' };
}

/** For a record that no source has a live version of. */
function standingOfGone({ holdings, entries }: Subject, winner?: Holding): Standing | undefined {
  const own = entries.filter(
    ({ correctedAs = winner?.identifier }) => !winner || correctedAs === winner.identifier,
  );
  const refused = own.filter(({ status }) => status === 'open' || status === 'discarded');
  const marked = refused.filter(({ faults }) => faults.some(({ cause }) => cause === 'internal'));
  const isMarked = refused.length > 0 ? marked.length > 0 : winner?.refusedFor === 'internal';
  if (winner?.reader !== undefined && isMarked) return { state: 'internal' };
  if (refused.some(({ status }) => status === 'open')) return { state: 'quarantined' };
  if (refused.length > 0) return { state: 'discarded' };
  if (winner)
    return { state: 'deleted', cause: own.length < entries.length ? 'corrected-again' : undefined };
  if (entries.some(({ status }) => status === 'unlisted')) return { state: 'unlisted' };
  if (holdings.some(isUndoneCreation)) return { state: 'undone' };
  // An earlier release removed the entry of a ruled record that was no longer listed.
  return holdings.length + entries.length > 0 ? { state: 'unlisted' } : undefined;
}

export async function standingOf(
  tables: Tables,
  sources: Sources,
  subject: Subject,
): Promise<Standing> {
  const [head] = subject.recordId === undefined ? [] : await tables.heads([subject.recordId]);
  if (head && !head.deleted) return { state: 'public' };
  if (head?.draftDigest !== undefined) return { state: 'draft' };
  const winner = winningHolding(subject.holdings, sources);
  const hidden = head?.inheritance.hidden ?? 'deleted';
  if (winner && !winner.deleted && hidden !== 'deleted') return { state: hidden };
  if (winner?.part) return standingOfComponent(tables, sources, winner);
  const gone = standingOfGone(subject, winner);
  if (gone) return gone;
  const isRemoved = head !== undefined && sources.numbered(head.sourceId).removed;
  return { state: 'deleted', cause: isRemoved ? 'source-removed' : 'no-holding' };
}
