# Two servers on a replica set of three, on one machine. From the root of the repository:
#   docker compose -f examples/compose.yaml up --build --detach
#   docker compose -f examples/compose.yaml exec sheaf sheaf harvest
# The second command imports examples/collection. The servers answer on ports 6003 and 6004.
# MongoDB has no passwords here, so it publishes no port. See docs/guides/grow.md.
name: sheaf

x-member: &member
  image: mongo:8
  command: [mongod, --replSet, rs0, --bind_ip_all, --wiredTigerCacheSizeGB, '0.5']
  restart: unless-stopped

services:
  mongo1: { <<: *member, volumes: ['mongo1:/data/db'] }
  mongo2: { <<: *member, volumes: ['mongo2:/data/db'] }
  mongo3: { <<: *member, volumes: ['mongo3:/data/db'] }

  initiate:
    image: mongo:8
    depends_on: [mongo1, mongo2, mongo3]
    # It fails, and is started again, until all three members answer.
    restart: on-failure
    command:
      - mongosh
      - mongodb://mongo1
      - --quiet
      - --eval
      - >-
        db.hello().setName || rs.initiate({ _id: 'rs0', members:
        [1, 2, 3].map((n) => ({ _id: n, host: 'mongo' + n + ':27017' })) })

  sheaf:
    build: { context: .., dockerfile: examples/deploy/Dockerfile }
    depends_on: [initiate]
    # A server ends with a message while the replica set has no primary yet.
    restart: unless-stopped
    deploy: { replicas: 2 }
    environment:
      SHEAF_STORE: mongodb://mongo1,mongo2,mongo3/sheaf?replicaSet=rs0
    volumes: ['./collection:/data:ro']
    ports: ['127.0.0.1:6003-6004:6003']

volumes:
  mongo1:
  mongo2:
  mongo3:
