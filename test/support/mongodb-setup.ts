import { startReplicaSet } from './mongod.js';

/** One replica set for the whole `mongodb` project. */
export default async function setUp(project) {
  const { origin, stop } = await startReplicaSet();
  project.provide('mongodb', origin);
  return stop;
}
