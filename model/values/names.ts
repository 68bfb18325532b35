import type { Agent } from '../description.js';

/** A name with its qualifier, as in `Rembrandt (workshop of)`, for an output that has one string. */
export function qualifiedName({ value, qualifier }: Agent): string {
  return qualifier === undefined ? value : `${value} (${qualifier})`;
}

/** The same agents, with each qualifier written into the name. */
export function withQualifiedNames(agents: Agent[]): Agent[] {
  if (agents.every(({ qualifier }) => qualifier === undefined)) return agents;
  return agents.map((agent) => ({ ...agent, value: qualifiedName(agent), qualifier: undefined }));
}
