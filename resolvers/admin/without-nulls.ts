type WithoutNulls<Input> = { [Key in keyof Input]: Exclude<Input[Key], null> };

/** GraphQL lets a client write null for what it leaves out. */
export function withoutNulls<Input extends object>(input: Input): WithoutNulls<Input> {
  const given = Object.entries(input).filter(([, value]) => value !== null && value !== undefined);
  return Object.fromEntries(given) as WithoutNulls<Input>;
}
