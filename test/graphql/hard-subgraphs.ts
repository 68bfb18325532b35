import { GraphQLError } from 'graphql';

// Graphs that are hard to plan for. Each has subgraphs, as SDL and resolvers, and queries to compare.

const echo = (key) => key;
const ids = (...all) => all.map((id) => ({ id }));

const requires = {
  subgraphs: {
    prices: [
      `type Record @key(fields: "identifier") { identifier: ID!, price: Float! }
      type Crate @key(fields: "id") {
        id: ID!, weight(unit: String! = "kg"): Int!, maker: Maker!, load: Load @inaccessible
      }
      type Maker @key(fields: "id") { id: ID! }
      interface Load @inaccessible { mass: Int! }
      interface Fragile implements Load @inaccessible { mass: Int!, padding: Int! }
      type Vase implements Load & Fragile @shareable @inaccessible { mass: Int!, padding: Int!, glaze: String! }
      type Anvil implements Load @shareable @inaccessible { mass: Int! }
      type Query { crates: [Crate!]! }`,
      {
        Record: { price: ({ identifier }) => parseInt(identifier.slice(0, 2), 16) },
        Crate: {
          __resolveReference: echo,
          weight: ({ id }, { unit }) => Number(id) * (unit === 'g' ? 1000 : 1),
          maker: ({ id }) => ({ id: `m${id}` }),
          load: ({ id }) =>
            id === '1'
              ? { __typename: 'Vase', mass: 2, padding: 5, glaze: 'blue' }
              : { __typename: 'Anvil', mass: 90 },
        },
        Query: { crates: () => ids('1', '2') },
      },
    ],
    makers: [
      'type Maker @key(fields: "id") { id: ID!, town: String! }',
      { Maker: { town: ({ id }) => `Town of ${id}` } },
    ],
    freight: [
      `type Record @key(fields: "identifier") {
        identifier: ID!, price: Float! @external, dear: Boolean! @requires(fields: "price")
      }
      type Crate @key(fields: "id") {
        id: ID!
        weight(unit: String! = "kg"): Int! @external
        maker: Maker! @external
        load: Load @external
        grams: Int! @requires(fields: "weight(unit: \\"g\\")")
        route: String! @requires(fields: "maker { town }")
        label: String @requires(fields: "load { mass ... on Fragile { padding ... on Vase { glaze } } }")
      }
      type Maker @key(fields: "id") { id: ID!, town: String! @external }
      interface Load { mass: Int! }
      interface Fragile implements Load { mass: Int!, padding: Int! }
      type Vase implements Load & Fragile @shareable { mass: Int!, padding: Int!, glaze: String! }
      type Anvil implements Load @shareable { mass: Int! }
      type Query { shipped: [Crate!]! }`,
      {
        Record: { dear: ({ price }) => price > 127 },
        Crate: {
          grams: ({ weight }) => weight,
          route: ({ maker }) => `From ${maker.town}`,
          label: ({ load }) => `Mass ${load.mass}, padding ${load.padding}, glaze ${load.glaze}`,
        },
        Query: { shipped: () => ids('2', '1') },
      },
    ],
    insurance: [
      `type Record @key(fields: "identifier") {
        identifier: ID!
        dear: Boolean! @external
        datestamp: String! @external
        cover: String! @requires(fields: "dear datestamp")
      }
      type Crate @key(fields: "id") {
        id: ID!, route: String! @external, policy: String! @requires(fields: "route")
      }`,
      {
        Record: { cover: ({ dear, datestamp }) => `${dear ? 'full' : 'basic'} from ${datestamp}` },
        Crate: { policy: ({ route }) => `${route}, insured` },
      },
    ],
  },
  queries: [
    '{ records(first: 5) { nodes { title dear } } }',
    '{ records(first: 5) { nodes { cover } } }',
    '{ records(first: 5) { nodes { cover price title dear } } }',
    '{ crates { grams } }',
    '{ crates { weight route } shipped { weight route } }',
    '{ crates { label } shipped { label } }',
    '{ crates { route } shipped { route maker { id } } }',
    '{ crates { policy } }',
    '{ crates { load { mass } } }',
    'query ($on: Boolean! = false) { crates { id route @include(if: $on) grams @skip(if: $on) } }',
  ],
  // Apollo's gateway mixes up the two weights, loses the town on the way to the policy, and trips over aliases.
  answers: {
    '{ crates { grams weight } }': {
      crates: [
        { grams: 1000, weight: 1 },
        { grams: 2000, weight: 2 },
      ],
    },
    '{ shipped { text: policy } }': {
      shipped: ['m2', 'm1'].map((id) => ({ text: `From Town of ${id}, insured` })),
    },
    '{ shipped { weight policy route } }': {
      shipped: [2, 1].map((id) => ({
        weight: id,
        policy: `From Town of m${id}, insured`,
        route: `From Town of m${id}`,
      })),
    },
    '{ crates { id: weight maker: route policy } }': {
      crates: [1, 2].map((id) => ({
        id,
        maker: `From Town of m${id}`,
        policy: `From Town of m${id}, insured`,
      })),
    },
  },
};

const keys = {
  subgraphs: {
    rooms: [
      `type Room @key(fields: "wing { code } number") { wing: Wing!, number: Int!, name: String!, old: String }
      type Wing @shareable { code: String! }
      type Guard @key(fields: "id") { id: ID!, name: String! @shareable, room: Room! }
      type Lamp @key(fields: "serial") { serial: ID }
      type Hours { opens: Int! }
      enum Floor { STONE, OAK, GLASS @inaccessible }
      input Visit { floor: Floor!, party: Int = 1, guide: Boolean }
      type Query { rooms: [Room!]!, lamps: [Lamp!]!, hours: Hours! @shareable, floor(visit: Visit!): Floor }
      type Mutation { add(n: Int!): Int!, hire(id: ID!): Guard! }`,
      {
        Room: { name: ({ wing, number }) => `${wing.code}-${number}`, old: () => 'stale' },
        Guard: {
          name: ({ id }) => `Guard ${id}`,
          room: ({ id }) => ({ wing: { code: 'E' }, number: Number(id) }),
        },
        Query: {
          rooms: () => ['E', 'W'].map((code) => ({ wing: { code }, number: 1 })),
          lamps: () => [{ serial: 'a' }, { serial: null }],
          hours: () => ({ opens: 9 }),
          floor: (_, { visit }) => visit.floor,
        },
        Mutation: { add: (_, { n }) => (tally += n), hire: (_, { id }) => ({ id }) },
      },
    ],
    staff: [
      `type Room @key(fields: "wing { code } number") @key(fields: "tag") {
        wing: Wing!, number: Int!, tag: ID!
        old: String @override(from: "rooms")
        guard: Guard! @provides(fields: "name")
      }
      type Wing @shareable { code: String! }
      type Guard @key(fields: "id") { id: ID!, name: String! @external, badge: Int! }
      type Lamp @key(fields: "serial") { serial: ID, watts: Int }
      type Hours { closes: Int! }
      enum Floor { STONE, OAK }
      input Visit { floor: Floor!, party: Int = 1 }
      type Query { hours: Hours! @shareable, price(visit: Visit!): Int }
      type Mutation { times(n: Int!): Int!, reset: Int! }`,
      {
        Room: {
          tag: ({ wing, number }) => `${wing.code}${number}`,
          old: () => 'fresh',
          guard: ({ number }) => ({ id: String(number), name: `Guard ${number}` }),
        },
        Guard: { badge: ({ id }) => Number(id) + 100 },
        Lamp: { watts: ({ serial }) => (serial ? 40 : null) },
        Query: { hours: () => ({ closes: 17 }), price: (_, { visit }) => visit.party * 5 },
        Mutation: { times: (_, { n }) => (tally *= n), reset: () => (tally = 0) },
      },
    ],
    alarms: [
      'type Room @key(fields: "tag") { tag: ID!, alarm: String!, check: String }',
      {
        Room: {
          alarm: ({ tag }) => `Bell ${tag}`,
          check: ({ tag }) => (tag === 'W1' ? new GraphQLError('No signal') : 'fine'),
        },
      },
    ],
  },
  queries: [
    '{ rooms { name alarm old } }',
    '{ rooms { guard { name } } }',
    '{ rooms { guard { badge room { alarm guard { name room { name } } } } } }',
    '{ lamps { serial watts } }',
    '{ hours { closes opens } }',
    '{ floor(visit: { floor: OAK }) price(visit: { floor: STONE, party: 3 }) }',
    '{ floor(visit: { floor: GLASS }) }',
    '{ floor(visit: { floor: OAK, guide: true }) }',
    '{ a: rooms { check } b: rooms { again: check kind: __typename } }',
    'mutation { reset a: add(n: 2) b: times(n: 5) c: add(n: 1) d: times(n: 2) }',
    'mutation { hire(id: "7") { badge name room { alarm } } }',
  ],
};
let tally = 0;

const SHELF = 'shelf { code }';

/** Each subgraph knows the entities by a key that only the ones before it can complete. */
const nestedKeys = {
  subgraphs: {
    trolleys: [
      `type Trolley @key(fields: "boxes { id }") { boxes: [Box!]! }
      type Box @key(fields: "id") { id: ID!, shelf: Shelf @shareable }
      type Shelf @key(fields: "code") { code: ID!, firstBox: Box! }
      type Query { trolley: Trolley! }`,
      {
        Box: { shelf: ({ id }) => ({ code: `s${id}` }) },
        Shelf: { firstBox: ({ code }) => ({ id: code.slice(1) }) },
        Query: { trolley: () => ({ boxes: ids('1', '2') }) },
      },
    ],
    barcodes: [
      'type Box @key(fields: "id") @key(fields: "id barcode") { id: ID!, barcode: ID! }',
      { Box: { barcode: ({ id }) => `00${id}` } },
    ],
    order: [
      `type Trolley @key(fields: "boxes { id barcode }") { boxes: [Box!]!, top: Box @shareable }
      type Box @key(fields: "id barcode") { id: ID!, barcode: ID! }`,
      { Trolley: { top: ({ boxes }) => boxes.at(-1) } },
    ],
    scales: [
      `type Trolley @key(fields: "boxes { id barcode ${SHELF} } top { id }") { boxes: [Box!]!, top: Box, slip: String }
      type Box @key(fields: "id barcode ${SHELF}") { id: ID!, barcode: ID!, shelf: Shelf, stamp: String }
      type Shelf @key(fields: "code") { code: ID! }`,
      {
        Trolley: {
          slip: ({ boxes, top }) =>
            `${boxes.map((box) => box.barcode + box.shelf.code)} under ${top.id}`,
        },
        Box: { stamp: ({ barcode, shelf }) => `${barcode} at ${shelf.code}` },
      },
    ],
    // These two require each other's fields, and one requirement has an argument.
    letters: [
      `type Letter @key(fields: "id") {
        id: ID!
        writer: Person @external
        replies(first: Int!): [Reply!]! @external
        early: Boolean @requires(fields: "writer { born }")
        readers: String @requires(fields: "replies(first: 2) { initials }")
      }
      type Person @key(fields: "id") { id: ID!, born: Int! }
      type Reply @key(fields: "id") { id: ID!, initials: String! @external }
      type Query { letters: [Letter!]! }`,
      {
        Letter: {
          early: ({ writer }) => writer.born < 1802,
          readers: ({ replies }) => replies.map(({ initials }) => initials).join(),
        },
        Person: { born: ({ id }) => 1800 + Number(id) },
        Query: { letters: () => ids('1', '2') },
      },
    ],
    writers: [
      `type Letter @key(fields: "id") {
        id: ID!
        writer: Person
        replies(first: Int!): [Reply!]!
        early: Boolean @external
        era: String @requires(fields: "early")
      }
      type Person @key(fields: "id") { id: ID! }
      type Reply @key(fields: "id") { id: ID! }`,
      {
        Letter: {
          writer: echo,
          replies: ({ id }, { first }) => ids(`${id}a`, `${id}b`, `${id}c`).slice(0, first),
          era: ({ early }) => ({ true: 'early', false: 'late' })[early],
        },
      },
    ],
    replies: [
      'type Reply @key(fields: "id") { id: ID!, initials: String! }',
      { Reply: { initials: ({ id }) => id.toUpperCase() } },
    ],
  },
  queries: [
    '{ trolley { top { id } } }',
    '{ trolley { slip } }',
    '{ trolley { boxes { stamp shelf { firstBox { stamp } } barcode } slip } }',
    '{ letters { early } }',
    '{ letters { readers } }',
  ],
  // Apollo's gateway sends too little for these.
  answers: {
    '{ trolley { top { stamp } } }': { trolley: { top: { stamp: '002 at s2' } } },
    '{ letters { era } }': { letters: [{ era: 'early' }, { era: 'late' }] },
    '{ letters { replies(first: 1) { id } readers } }': {
      letters: [1, 2].map((n) => ({ replies: ids(`${n}a`), readers: `${n}A,${n}B` })),
    },
  },
};

const EXHIBITS = [
  { __typename: 'Coin', id: 'c', name: 'Penny', metal: 'tin' },
  { __typename: 'Map', id: 'm', name: 'Coast', sheet: 'A2' },
];
const exhibit = ({ id }) => EXHIBITS.find((each) => each.id === id);

const abstractTypes = {
  subgraphs: {
    exhibits: [
      `interface Exhibit @key(fields: "id") { id: ID!, name: String! }
      type Coin implements Exhibit @key(fields: "id") { id: ID!, name: String!, metal: String! }
      type Map implements Exhibit @key(fields: "id") { id: ID!, name: String!, sheet: String! }
      union Find = Coin | Map
      type Case @shareable { best: Coin }
      type Query { exhibits: [Exhibit!]!, finds: [Find!]!, case: Case @shareable }`,
      {
        Exhibit: { __resolveReference: exhibit },
        Coin: { __resolveReference: exhibit },
        Map: { __resolveReference: exhibit },
        Query: {
          exhibits: () => EXHIBITS,
          finds: () => EXHIBITS,
          case: () => ({ best: EXHIBITS[0] }),
        },
      },
    ],
    captions: [
      `type Exhibit @key(fields: "id") @interfaceObject {
        id: ID!, name: String! @external, caption: String! @requires(fields: "name"), stars: Int!
      }
      type Query { starred: [Exhibit!]! }`,
      {
        Exhibit: { caption: ({ name }) => `See ${name}`, stars: ({ id }) => id.charCodeAt(0) },
        Query: { starred: () => ids('m', 'c') },
      },
    ],
    digs: [
      `type Coin @key(fields: "id") { id: ID!, mint: String! }
      type Shard { clay: String!, note: String }
      union Find = Coin | Shard
      type Case @shareable { best: Find }
      type Query { dug: [Find!]!, case: Case @shareable }`,
      {
        Coin: { mint: () => 'York' },
        Query: {
          dug: () => [
            { __typename: 'Shard', clay: 'red' },
            { __typename: 'Coin', id: 'c' },
          ],
          case: () => ({ best: { __typename: 'Coin', id: 'c' } }),
        },
      },
    ],
  },
  queries: [
    '{ exhibits { id stars caption } }',
    '{ starred { caption } }',
    '{ starred { __typename name ... on Coin { metal mint stars } } }',
    '{ exhibits { ... on Map { caption sheet } } }',
    '{ dug { ... on Coin { caption stars } } case { best { ... on Coin { caption } } } }',
    '{ starred { ... on Coin { caption mint } ... on Map { sheet } } }',
    '{ finds { ... on Coin { mint } ... on Shard { clay } ... on Exhibit { name } } }',
    '{ dug { __typename ... on Coin { metal } ... on Map { sheet } ... on Shard { clay } } }',
    '{ case { best { __typename ... on Coin { metal mint } ... on Shard { clay } } } }',
    '{ dug { ... on Coin { text: mint } ... on Shard { text: clay } } }',
    '{ dug { ... on Coin { text: id } ... on Shard { text: clay } } }',
    '{ finds { ... on Coin { id name } ... on Map { name id } } }',
  ],
};

const federation1 = {
  subgraphs: {
    donors: [
      `# Federation 1
      type Donor @key(fields: "id") { id: ID!, name: String!, gifts: Int! }
      type Record @key(fields: "identifier") @extends { identifier: ID! @external, donor: Donor! }
      type Query @extends { donors: [Donor!]! }`,
      {
        Donor: { name: ({ id }) => `Donor ${id}`, gifts: ({ id }) => Number(id) },
        Record: { donor: () => ({ id: '3' }) },
        Query: { donors: () => ids('1', '4') },
      },
    ],
    thanks: [
      `# Federation 1
      type Donor @key(fields: "id") @extends {
        id: ID! @external
        name: String! @external
        gifts: Int! @external
        generous: Boolean! @requires(fields: "gifts")
      }
      extend type Query { patron: Donor @provides(fields: "name") }`,
      {
        Donor: { generous: ({ gifts }) => gifts > 2 },
        Query: { patron: () => ({ id: '9', name: 'Donor 9' }) },
      },
    ],
  },
  queries: [
    '{ donors { name generous } }',
    '{ patron { name } }',
    '{ patron { name gifts generous } }',
    '{ records(first: 2) { nodes { title donor { generous } } } }',
  ],
};

export const HARD_GRAPHS = { requires, keys, nestedKeys, abstractTypes, federation1 };
