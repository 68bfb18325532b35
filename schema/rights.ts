import 'reflect-metadata';
import { Field, ObjectType, registerEnumType } from 'type-graphql';

export const Access = { OPEN: 'OPEN', METADATA_ONLY: 'METADATA_ONLY' } as const;
registerEnumType(Access, {
  name: 'Access',
  description: 'How much of a record the public is given.',
  valuesConfig: {
    OPEN: { description: 'Its rights allow reuse, and the media that they cover are shown.' },
    METADATA_ONLY: {
      description: 'The description is public. The addresses of any media are withheld.',
    },
  },
});

export const RightsRule = {
  STATED: 'stated',
  MAPPING: 'mapping',
  SOURCE_DEFAULT: 'source-default',
  RULING: 'ruling',
  OTHER_SCOPE: 'other-scope',
  UNSTATED: 'unstated',
  EMBARGO: 'embargo',
  MEDIA_TAKEDOWN: 'media-takedown',
  IN_DOUBT: 'in-doubt',
  CLOSED: 'closed',
  RESERVED: 'reserved',
  NOT_IN_FORCE: 'not-in-force',
} as const;
registerEnumType(RightsRule, {
  name: 'RightsRule',
  description: "What decided a record's access.",
  valuesConfig: {
    STATED: { description: 'The partner gave a recognised rights statement.' },
    MAPPING: { description: "The operator mapped the partner's wording to a statement." },
    SOURCE_DEFAULT: {
      description: "The record has no statement, so its source's default applies.",
    },
    RULING: { description: 'A curator set the statement.' },
    OTHER_SCOPE: { description: 'The statement covers only the metadata or the physical object.' },
    UNSTATED: { description: 'No statement was recognised, and nothing is open by omission.' },
    EMBARGO: { description: "The partner's embargo on the media has not ended." },
    MEDIA_TAKEDOWN: { description: 'A curator took the media down.' },
    IN_DOUBT: {
      description: 'A later version has doubtful rights, so media are withheld for now.',
    },
    CLOSED: { description: 'The partner limits access, so an open statement does not apply.' },
    RESERVED: {
      description: "The partner's text reserves rights, so an open default does not apply.",
    },
    NOT_IN_FORCE: { description: 'The open statement has not begun, or has ended.' },
  },
});

@ObjectType({
  description: 'A licence or a standard statement of copyright status.',
  simpleResolvers: true,
})
export class RightsStatement {
  @Field(() => String, {
    description: 'Its canonical address, however the partner spelt it: safe to group by.',
  })
  uri!: string;

  @Field(() => String, {
    description: 'Its short English name, such as `CC BY 4.0` or `In Copyright`.',
  })
  label!: string;
}
