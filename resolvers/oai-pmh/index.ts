import 'reflect-metadata';
import type { ResolverClass } from '../resolver-class.js';
import { HarvestResolver } from './items.js';

/**
 * What only the OAI-PMH facade can ask. These add root fields and types of their own, never fields
 * to a public type: type-graphql would show such a field in every schema.
 */
export const FACADE_RESOLVERS: ResolverClass[] = [HarvestResolver];
