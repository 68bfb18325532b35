// A service that keeps notes about records, as a Federation 2 subgraph. It forgets them when it stops.
// Usage: node examples/annotations/subgraph.js [PORT]
import { createServer } from 'node:http';
import { buildSubgraphSchema } from '@apollo/subgraph';
import { parse } from 'graphql';
import { createYoga } from 'graphql-yoga';

const typeDefs = parse(/* GraphQL */ `
  extend schema @link(url: "https://specs.apollo.dev/federation/v2.0", import: ["@key"])

  type Record @key(fields: "identifier") {
    identifier: ID!
    "Notes about this record, oldest first."
    annotations: [Annotation!]!
  }

  "A note that a reader left."
  type Annotation {
    "What the note says."
    text: String!
    "The record that it is about. Null if there is no such public record."
    record: Record
  }

  type Query {
    "Every note, oldest first."
    annotations: [Annotation!]!
  }

  type Mutation {
    "Leaves a note on the record with this identifier, spelt as the record gives it."
    annotate(identifier: ID!, text: String!): Annotation!
  }
`);

const annotations = [];

const resolvers = {
  Record: {
    annotations: ({ identifier }) => annotations.filter((each) => each.identifier === identifier),
  },
  Annotation: {
    // The key is enough: the gateway asks Sheaf for the rest.
    record: ({ identifier }) => ({ identifier }),
  },
  Query: { annotations: () => annotations },
  Mutation: {
    annotate(_, annotation) {
      annotations.push(annotation);
      return annotation;
    },
  },
};

const schema = buildSubgraphSchema({ typeDefs, resolvers });
const server = createServer(createYoga({ schema, graphiql: false, landingPage: false }));
server.listen(Number(process.argv[2] ?? 6004), '127.0.0.1', () => {
  const url = `http://127.0.0.1:${server.address().port}/graphql`;
  console.log(`Annotations are served. Join them with: sheaf serve --subgraph annotations=${url}`);
});
