import 'reflect-metadata';
import { ObjectType } from 'type-graphql';
import { required } from './fields.js';

@ObjectType({ description: 'What only a curator may read.' })
export class Admin {
  @required(() => Boolean, 'False in front of a DocStore, where every other field is an error.')
  canCurate!: boolean;

  @required(() => String, 'The name under which the log has what is done with this token.')
  curator!: string;
}
