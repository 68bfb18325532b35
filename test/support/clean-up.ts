const cleanUps = [];

/**
 * For support modules, in place of `afterAll`. Test files share a process and so load such a
 * module once, and its `afterAll` would run only after the first of them.
 */
export function afterEachFile(cleanUp) {
  cleanUps.unshift(cleanUp);
}

export async function cleanUpAfterFile() {
  for (const cleanUp of cleanUps) await cleanUp();
}
