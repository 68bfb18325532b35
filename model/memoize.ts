/**
 * Keeps a pure function's answers for the short texts that record after record repeats. It pays only
 * for costly work: a language tag takes 5 µs to normalise, and 0.04 µs to look up.
 */
export function memoize<Answer>(
  compute: (text: string) => Answer,
  { most, longest } = { most: 2000, longest: 300 },
): (text: string) => Answer {
  const answers = new Map<string, { answer: Answer }>();
  return (text) => {
    if (text.length > longest) return compute(text);
    let known = answers.get(text);
    if (!known) {
      if (answers.size >= most) answers.clear();
      // A copy, since a slice of the input would keep its whole chunk in memory.
      const copy = Buffer.from(text, 'utf16le').toString('utf16le');
      answers.set(copy, (known = { answer: compute(copy) }));
    }
    return known.answer;
  };
}
