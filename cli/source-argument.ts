/** The argument of every command that acts on one source. */
export const SOURCE_NAME = { '<name>': "The source's name" };
