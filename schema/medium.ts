import 'reflect-metadata';
import { Field, Int, ObjectType, registerEnumType } from 'type-graphql';
import { RightsStatement } from './rights.js';

const MediumKind = {
  IMAGE: 'image',
  AUDIO: 'audio',
  VIDEO: 'video',
  TEXT: 'text',
  OTHER: 'other',
} as const;
registerEnumType(MediumKind, {
  name: 'MediumKind',
  description: 'What sort of file a medium is.',
  valuesConfig: {
    IMAGE: { description: 'A photograph or scan.' },
    AUDIO: { description: 'A sound recording.' },
    VIDEO: { description: 'A moving image.' },
    TEXT: { description: 'A document, such as a PDF.' },
    OTHER: { description: 'Anything else, or not known.' },
  },
});

@ObjectType({
  description: 'One file of a digital surrogate, whose rights allow it to be shown.',
  simpleResolvers: true,
})
export class Medium {
  @Field(() => String, { description: 'Where the partner serves the file.' })
  url!: string;

  @Field(() => MediumKind, { description: 'Image, sound, video or text.' })
  kind!: string;

  @Field(() => Int, {
    description: 'Renditions of one surrogate, such as thumbnail and master, share a number.',
  })
  group!: number;

  @Field(() => String, {
    nullable: true,
    description: "The partner's word for this rendition, such as `image_thumb`.",
  })
  role?: string;

  @Field(() => String, { nullable: true, description: 'A caption.' })
  label?: string;

  @Field(() => String, {
    nullable: true,
    description: 'Its Internet media type, such as `image/jpeg`.',
  })
  mediaType?: string;

  @Field(() => Int, { nullable: true, description: 'In pixels, if the partner gave it.' })
  width?: number;

  @Field(() => Int, { nullable: true, description: 'In pixels, if the partner gave it.' })
  height?: number;

  @Field(() => String, { nullable: true, description: 'The credit line to show beside it.' })
  credit?: string;

  @Field(() => RightsStatement, {
    nullable: true,
    description: "The statement for this file, which can differ from the record's.",
  })
  rights?: RightsStatement;
}
