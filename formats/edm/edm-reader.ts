import { children } from '../../xml/tree.js';
import type { XmlReader } from '../format.js';
import { ObjectDivider } from './divide.js';
import { EDM, prefixOf } from './namespaces.js';
import { countObjects, providedObject } from './provided-object.js';
import { Graph, isBlank } from './rdf.js';
import { readObject } from './read.js';
import { isForStaff } from './staff.js';
import { NAMED_NODE, standIn } from './stand-in.js';

export const edmReader: XmlReader = {
  name: 'edm',
  version: 1,
  kind: 'resource',
  roots: ['RDF'],
  matches: ({ namespace }) => prefixOf(namespace) === 'rdf',
  mayWrap: true,
  isForStaff,
  division: {
    count: (root) => countObjects(new Graph(children(root))),
    divider: (root, spool) => new ObjectDivider(root, spool),
    sign: /ProvidedCHO|aggregatedCHO|isShown(?:At|By)/i,
    childTag: NAMED_NODE,
    standIn,
  },
  read(root, options) {
    const graph = new Graph(children(root));
    const object = providedObject(graph);
    const identifier = object.id === undefined || isBlank(object.id) ? undefined : object.id;
    return { identifier, namespace: EDM, ...readObject(graph, object, options) };
  },
};
