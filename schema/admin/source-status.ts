import { Int, ObjectType, registerEnumType } from 'type-graphql';
import { membersOf } from '../enum-members.js';
import { optional, required } from './fields.js';
import { Run } from './run.js';

const SourceHealth = membersOf(['never-run', 'running', 'healthy', 'partial', 'failing']);
registerEnumType(SourceHealth, {
  name: 'SourceHealth',
  description:
    "How a source's latest import or harvest went. It is `PARTIAL` while something is unsettled.",
});

@ObjectType({
  description:
    'A source as its operator sees it. One that `sheaf.yaml` declares may not have run yet.',
  simpleResolvers: true,
})
export class SourceStatus {
  @required(() => String, 'The name that the operator gave it.')
  name!: string;

  @optional(() => String, "The partner's name for people.")
  label?: string;

  @optional(() => String, "The partner's own site.")
  homepage?: string;

  @optional(() => String, 'Whom to ask at the partner. The public never sees it.')
  contact?: string;

  @required(() => SourceHealth, 'Of its latest import or harvest.')
  health!: string;

  @required(() => [String], 'What is unsettled, in plain words. Never empty when it is `PARTIAL`.')
  reasons!: string[];

  @required(() => Boolean, 'It is not public yet. `publishSource` makes it so.')
  draft!: boolean;

  @optional(() => String, "The partner's OAI-PMH endpoint, without credentials.")
  url?: string;

  @optional(() => String, 'The format that is harvested.')
  prefix?: string;

  @optional(() => String, "The partner's set that is harvested.")
  set?: string;

  @optional(() => [String], 'The files and folders that are its collection.')
  paths?: string[];

  @optional(() => Int, 'Seconds between scheduled runs.')
  every?: number;

  @optional(() => Int, 'Seconds between scheduled full runs.')
  fullEvery?: number;

  @required(() => Boolean, '`harvestNow` knows where to read it.')
  canHarvest!: boolean;

  @required(() => Int, 'Live records that it has sent, components and duplicates included.')
  records!: number;

  @required(() => Int, "Those of them that the public sees under this source's name.")
  publicRecords!: number;

  @required(() => Int, 'Those of them that have a takedown or an embargo of their own in force.')
  hiddenByRulings!: number;

  @required(() => Int, 'Deletions that wait for `acceptDeletions`.')
  held!: number;

  @required(() => Int, 'Open quarantine entries.')
  quarantined!: number;

  @optional(() => String, 'The end of the last import or harvest that reached its end.')
  lastSuccessAt?: string;

  @optional(() => String, 'The partner has asked for no requests before then.')
  pausedUntil?: string;

  @optional(() => String, 'Why the run that this server last started could not begin.')
  startError?: string;

  @required(() => [Run], 'Newest first. Ask again to follow one that is running.')
  runs!: Run[];
}
