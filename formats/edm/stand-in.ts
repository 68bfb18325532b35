export const NAMED_NODE =
  /^<[^<>]*\s(?:[\w.-]+:)?(?:about|nodeID|ID)\s*=[^<>]*(?<!\/)>|^<[^<>]*[\s:]about\s*=/;

const START_TAG = /<([\w.:-]+)\s[^<>]*>/g;
const NAME = /\s(?:[\w.-]+:)?(?:about|nodeID|ID)\s*=\s*(?:"[^"]*"|'[^']*')/;
const REFERENCE = /\s(?:[\w.-]+:)?resource\s*=\s*(?:"[^"]*"|'[^']*')/;

/** Only the names of a broken node and of the nodes inside it, and what it refers to. */
export function standIn(broken: string, mark: string): string | undefined {
  const nodes: { name: string; id: string }[] = [];
  let references = '';
  for (const { 0: tag, 1: name = '', index } of broken.matchAll(START_TAG)) {
    const id = NAME.exec(tag)?.[0];
    if (id === undefined && nodes.length === 0) return undefined;
    if (id !== undefined && (index === 0 || nodes.length > 0)) nodes.push({ name, id });
    const reference = REFERENCE.exec(tag)?.[0];
    if (reference !== undefined) references += `<${name}${reference}/>`;
  }
  // A name that cannot be read may be that of any object's image.
  const names = broken.match(/<[^<>]*[\s:]about\s*=/g)?.length ?? 0;
  if (nodes.length === 0 || nodes.length < names) return undefined;
  const standIns = nodes.map(({ name, id }, index) => {
    const isObject = /ProvidedCHO$/i.test(name);
    const own = index === 0 || isObject ? references : '';
    return `<${name}${id}><${name}>${mark}</${name}>${own}</${name}>`;
  });
  return standIns.join('');
}
