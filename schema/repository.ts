import 'reflect-metadata';
import { Field, ObjectType, registerEnumType } from 'type-graphql';

const DeletedRecordPolicy = { NO: 'no', TRANSIENT: 'transient', PERSISTENT: 'persistent' };
registerEnumType(DeletedRecordPolicy, {
  name: 'DeletedRecordPolicy',
  description: 'What the repository tells of records that it no longer has (OAI-PMH §2.5.1).',
  valuesConfig: {
    NO: { description: 'Nothing: a deleted record is in no list and cannot be looked up.' },
    TRANSIENT: { description: 'Deletions are shown, with no promise to keep them.' },
    PERSISTENT: { description: 'Deletions are shown and kept for ever.' },
  },
});

@ObjectType({ description: 'This aggregator, as it describes itself.', simpleResolvers: true })
export class Repository {
  @Field(() => String, { description: 'The name that the operator gave it.' })
  name!: string;

  @Field(() => String, { description: 'The public address of its OAI-PMH endpoint.' })
  baseUrl!: string;

  @Field(() => [String], { description: 'Addresses of the people who run it.' })
  adminEmails!: string[];

  @Field(() => String, { description: 'The version of OAI-PMH that it speaks.' })
  protocolVersion!: string;

  @Field(() => DeletedRecordPolicy, { description: 'Whether deleted records can be seen.' })
  deletedRecord!: string;

  @Field(() => String, {
    nullable: true,
    description: 'When set, identifiers are served as `oai:<namespace>:<id>`.',
  })
  namespace?: string;
}

@ObjectType({ description: 'An XML format in which records are served.', simpleResolvers: true })
export class MetadataFormat {
  @Field(() => String, { description: 'Its OAI-PMH metadata prefix, such as `oai_dc`.' })
  prefix!: string;

  @Field(() => String, { description: 'The XML namespace of its root element.' })
  namespace!: string;

  @Field(() => String, { description: 'The address of its XML Schema.' })
  schema!: string;
}
