import { RENDERER_VERSION } from '../formats/render.js';
import { fingerprint } from '../model/hash.js';
import { partIdentifier, type Holding, type HoldingKey } from '../model/holding.js';
import { distinct, gather, isDefined } from '../model/lists.js';
import { isOpenaireData } from '../model/openaire.js';
import { publish, winnerOf, type Candidate, type Publication } from '../model/publish.js';
import { titleLanguages, titleLanguageTags } from '../model/record.js';
import { withhold } from '../model/withhold.js';
import type { Output, RecordChange, RecordHead } from '../store/backend.js';
import { outputOf } from './output.js';
import type { UnitOfWork } from './unit-of-work.js';

/** How many records are in memory at once when a change runs down a finding aid. */
export const STEP = 500;

/** The digest of a record that is not public. Its header still names its source's set. */
export const deletedDigest = (work: UnitOfWork, sourceId: number): string =>
  `deleted ${work.source(sourceId).name}`;

type Contender = Candidate & { holding: Holding };

function above({ sourceId, part }: Holding, which: 'parent' | 'root'): HoldingKey | undefined {
  const key = which === 'parent' ? part?.parentKey : undefined;
  return part && { sourceId, identifier: partIdentifier(part.root, key) };
}

/** Works out records' new heads and output from their holdings, and writes them. */
export class Publisher {
  private readonly heads = new Map<string, RecordHead | undefined>();
  private readonly changes = new Map<string, RecordChange>();
  /** Records whose components must follow them. */
  private readonly parents = new Set<string>();
  /** Finding aids whose XML has changed in one of its parts. */
  private readonly roots = new Set<string>();

  constructor(
    private readonly work: UnitOfWork,
    /** Receives the id of each record whose datestamp moves. */
    private readonly restamped = new Set<string>(),
  ) {}

  /** `quiet` are records that changed hands but not content: they keep their datestamps. */
  async republish(ids: readonly string[], quiet?: ReadonlySet<string>): Promise<Set<string>> {
    await this.load(ids);
    for (const id of ids) this.revise(id, quiet?.has(id) ?? false);
    await this.flush();
    return this.restamped;
  }

  private async load(ids: readonly string[]): Promise<void> {
    const { work } = this;
    await work.loadRecords(ids);
    const holdings = gather(ids, (id) => work.holdingsOf(id));
    const ancestors = gather(holdings, (each) => [above(each, 'parent'), above(each, 'root')]);
    await work.loadHoldings(ancestors.filter(isDefined));
    await this.loadHeads([...ids, ...ancestors.map((key) => this.idOf(key)).filter(isDefined)]);
    await work.loadOriginals(holdings.filter((holding) => !holding.deleted));
  }

  async loadHeads(ids: readonly string[]): Promise<void> {
    const missing = distinct(ids).filter((id) => !this.heads.has(id));
    if (missing.length === 0) return;
    for (const id of missing) this.heads.set(id, undefined);
    for (const head of await this.work.tx.heads(missing)) this.heads.set(head.id, head);
  }

  head(id: string | undefined): RecordHead | undefined {
    return id === undefined ? undefined : this.heads.get(id);
  }

  private idOf(key: HoldingKey | undefined): string | undefined {
    return key && this.work.holding(key)?.recordId;
  }

  private publication(id: string, holdings: Holding[]): Publication<Contender> {
    const { work } = this;
    const parentOf = (holding: Holding): RecordHead | undefined =>
      this.head(this.idOf(above(holding, 'parent')));
    const isOutdated = (holding: Holding): boolean => {
      const key = above(holding, 'root');
      const root = key && work.holding(key);
      return root !== undefined && root.edition !== holding.edition;
    };
    // A finding aid is never a mixture of two partners' versions.
    const contenders = holdings
      .filter((holding) => !holding.reserved)
      .filter((holding) => !holding.part || parentOf(holding)?.sourceId === holding.sourceId)
      .map((holding): Contender => ({
        holding,
        provenance: holding.provenance,
        deleted: holding.deleted,
        inDoubt: holding.inDoubt,
        isOutdated: isOutdated(holding),
        elsewhere: holding.elsewhere,
        sourceName: work.source(holding.sourceId).name,
        read: () => work.open(holding).reading,
      }));
    const winner = winnerOf(contenders);
    return publish(
      contenders,
      work.rulingsOf(id),
      ({ holding }) => work.terms(holding.sourceId).policy,
      work.tx.now,
      winner && parentOf(winner.holding)?.inheritance,
    );
  }

  /** The head and output that these holdings give, before it is settled whether they differ. */
  draft(id: string, holdings: Holding[]): { head: RecordHead; output: Output | null } | undefined {
    const previous = this.head(id);
    const publication = this.publication(id, holdings);
    const { body, withheld, inheritance, nextChange } = publication;
    const winner = publication.winner?.holding;
    const holding = winner ?? holdings[0];
    const sourceId = holding?.sourceId ?? previous?.sourceId;
    if (sourceId === undefined) return undefined;
    const common = {
      id,
      datestamp: this.work.tx.now,
      parentId: holding ? this.idOf(above(holding, 'parent')) : previous?.parentId,
      rootId: holding ? this.idOf(above(holding, 'root')) : previous?.rootId,
      position: holding?.part?.position,
      renderer: RENDERER_VERSION,
      nextChange,
      inheritance,
    };
    if (!body || !winner) {
      const never = { published: false, languages: [], openaire: false, sourceId };
      const kept = previous?.published ? previous : { ...never, formats: [], formerFormats: [] };
      const digest = deletedDigest(this.work, kept.sourceId);
      const gone = { deleted: true, digest, partDigest: undefined };
      return { head: { ...kept, ...common, ...gone }, output: null };
    }

    const opened = this.work.open(winner);
    const output = outputOf(body, withheld, opened, winner);
    const formats = [...output.renderings.keys()];
    const had = [...(previous?.formats ?? []), ...(previous?.formerFormats ?? [])];
    const baseUrl = opened.document ? opened.document.baseUrl : winner.provenance[0]?.baseUrl;
    const { fragment } = output;
    const head: RecordHead = {
      published: true,
      deleted: false,
      // A DocStore selects by the tag as written, and its copy must have the same sets.
      languages: (opened.document ? titleLanguageTags : titleLanguages)(body.content),
      openaire: isOpenaireData(body.content),
      sourceId,
      sourceIdentifier: opened.document
        ? winner.provenance[0]?.identifier
        : withhold(winner.identifier, withheld),
      baseUrl,
      publisher: opened.document ? opened.document.publisher : baseUrl,
      formats,
      formerFormats: distinct(had).filter((prefix) => !formats.includes(prefix)),
      digest: fingerprint(
        publication.winner?.sourceName,
        common.parentId,
        output.json,
        ...Array.from(output.renderings.values(), ({ containers }) => containers),
      ),
      partDigest:
        fragment && fingerprint(JSON.stringify([common.parentId, common.position, fragment])),
      // Last: on Node 20, adding these keys after a spread takes fifty times as long.
      ...common,
    };
    return { head, output };
  }

  private revise(id: string, isQuiet: boolean): void {
    const previous = this.head(id);
    const draft = this.draft(id, this.work.holdingsOf(id));
    if (!draft) return;
    const { head, output } = draft;
    const differs = head.digest !== previous?.digest;
    const looksTheSame =
      isQuiet &&
      head.deleted === previous?.deleted &&
      String([head.languages, head.formats]) === String([previous.languages, previous.formats]);
    if (previous && (!differs || looksTheSame)) head.datestamp = previous.datestamp;
    else if (head.published) this.restamped.add(id);

    const partDiffers = head.partDigest !== previous?.partDigest;
    if (partDiffers && head.rootId) this.roots.add(head.rootId);
    const handedDown = (each: RecordHead): string =>
      JSON.stringify([each.inheritance, each.sourceId]);
    if (previous && handedDown(head) !== handedDown(previous)) this.parents.add(id);
    this.put(head, differs || partDiffers ? output : undefined);
  }

  put(head: RecordHead, output: RecordChange['output']): void {
    const earlier = this.changes.get(head.id);
    this.changes.set(head.id, {
      head,
      previous: earlier ? earlier.previous : this.head(head.id),
      output: output === undefined ? earlier?.output : output,
    });
    this.heads.set(head.id, head);
  }

  async flush(): Promise<void> {
    const { tx } = this.work;
    await this.loadHeads([...this.roots]);
    for (const root of [...this.roots].map((id) => this.head(id))) {
      if (!root || root.deleted) continue;
      this.put({ ...root, datestamp: tx.now }, undefined);
      this.restamped.add(root.id);
    }
    await this.work.flush();
    await tx.putRecords([...this.changes.values()]);
    const children = this.parents.size > 0 ? await tx.childIds([...this.parents]) : [];
    for (let at = 0; at < children.length; at += STEP) {
      const publisher = new Publisher(this.work.emptied(), this.restamped);
      await publisher.republish(children.slice(at, at + STEP));
    }
  }
}
