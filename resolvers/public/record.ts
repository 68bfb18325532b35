import { Arg, Args, Ctx, FieldResolver, Int, Resolver, Root } from 'type-graphql';
import type { Context } from '../../loaders/context.js';
import type { ChildPage } from '../../loaders/records.js';
import { inLanguage, titleOf } from '../../model/content.js';
import { SheafError } from '../../model/errors.js';
import { isSubtitle } from '../../model/values/titles.js';
import { PageArgs, RecordConnection } from '../../schema/connection.js';
import { Record } from '../../schema/record.js';
import { MetadataFormat } from '../../schema/repository.js';
import { RecordSet } from '../../schema/set.js';
import { Siblings } from '../../schema/siblings.js';
import { connection, cursorFor, type Window } from '../connection.js';
import { findRecord } from '../find.js';
import type { RecordView } from '../record-view.js';

const NO_CHILDREN: ChildPage = { entries: [], hasMore: false, total: 0 };

/** A record's XML is about as much to fetch and send as this many plain fields. */
const METADATA_COST = 100;

/** Finding a component's place reads the identifiers of all its siblings. */
const SIBLINGS_COST = 100;

/** The cursor that leaves out so many of a unit's components. */
async function cursorPast(
  skip: number,
  id: string,
  { records }: Context,
): Promise<string | undefined> {
  if (skip < 0) throw new SheafError('BAD_INPUT', `\`skip\` must be 0 or more, not ${skip}.`);
  const { children } = await records.childIndex(id);
  const last = children[Math.min(skip, children.length) - 1];
  return last && cursorFor(last.key);
}

/** The fields of a record that take arguments or need a loader. `RecordView` has the others. */
@Resolver(() => Record)
export class RecordResolver {
  @FieldResolver(() => String, {
    nullable: true,
    description: 'Its main title. Null when deleted.',
  })
  title(
    @Root() record: RecordView,
    @Arg('language', () => String, {
      nullable: true,
      description:
        'Prefer this language (`de`, `ger` and `de-AT` are alike), else give the first title.',
    })
    language: string | null | undefined,
  ): string | undefined {
    if (language) {
      const titles = record.titles.filter((title, at) => at === 0 || !isSubtitle(title));
      return inLanguage(titles, language)?.value;
    }
    const { body } = record.stored;
    return body && titleOf(body.content);
  }

  @FieldResolver(() => [RecordSet], {
    description: 'The sets that it is in, without their parents.',
  })
  sets(@Root() { stored }: RecordView, @Ctx() { catalogue }: Context): RecordSet[] {
    return catalogue.setsOf(stored);
  }

  @FieldResolver(() => [MetadataFormat], {
    description: 'The XML formats that it is served in, or was until it was deleted.',
  })
  async formats(
    @Root() { stored }: RecordView,
    @Ctx() { catalogue }: Context,
  ): Promise<MetadataFormat[]> {
    return (await catalogue.formats()).filter(({ prefix }) => stored.formats.includes(prefix));
  }

  @FieldResolver(() => String, {
    nullable: true,
    description: 'Its XML, as OAI-PMH serves it. Null when deleted, or not served in that format.',
    complexity: METADATA_COST,
  })
  metadata(
    @Root() { stored }: RecordView,
    @Arg('prefix', () => String, {
      description: 'The prefix of one of its `formats`. Every record has `oai_dc`.',
    })
    prefix: string,
    @Ctx() { records }: Context,
  ): Promise<string | undefined> {
    return records.metadata(stored, prefix);
  }

  @FieldResolver(() => Record, {
    nullable: true,
    description: 'For a component of a finding aid, the unit directly above it.',
  })
  parent(@Root() { stored }: RecordView, @Ctx() context: Context): Promise<Record | undefined> {
    return findRecord(stored.parentId, context);
  }

  @FieldResolver(() => Record, {
    nullable: true,
    description: 'For a component, the finding aid at the top of its hierarchy.',
  })
  findingAid(@Root() { stored }: RecordView, @Ctx() context: Context): Promise<Record | undefined> {
    return findRecord(stored.rootId, context);
  }

  @FieldResolver(() => Siblings, {
    nullable: true,
    description: 'For a live component, its place under its parent and the components beside it.',
    complexity: SIBLINGS_COST,
  })
  async siblings(
    @Root() { stored }: RecordView,
    @Ctx() context: Context,
  ): Promise<Siblings | undefined> {
    if (stored.parentId === undefined) return undefined;
    const { children, indexes } = await context.records.childIndex(stored.parentId);
    const at = indexes.get(stored.id);
    if (at === undefined) return undefined;
    return {
      position: at + 1,
      totalCount: children.length,
      previous: () => findRecord(children[at - 1]?.id, context),
      next: () => findRecord(children[at + 1]?.id, context),
    };
  }

  @FieldResolver(() => RecordConnection, {
    description:
      'The live components directly below an archival unit, in the order of the finding aid.',
  })
  async children(
    @Root() record: RecordView,
    @Args(() => PageArgs) args: PageArgs,
    @Arg('skip', () => Int, {
      nullable: true,
      description: 'How many components to leave out at the start, in place of `after`.',
    })
    skip: number | null | undefined,
    @Ctx() context: Context,
  ): Promise<RecordConnection> {
    const { records, repository } = context;
    if (skip && args.after) throw new SheafError('BAD_INPUT', 'Give `skip` or `after`, not both.');
    const after = skip ? await cursorPast(skip, record.stored.id, context) : args.after;
    const page = async (window: Window): Promise<ChildPage> =>
      record.kind === 'archival-unit'
        ? records.children({ parentId: record.stored.id, ...window })
        : NO_CHILDREN;
    return connection({ first: args.first, after }, repository, {
      filter: { deleted: 'EXCLUDE', parentId: record.stored.id },
      page,
      count: async (window) => (await page(window)).total,
    });
  }
}
