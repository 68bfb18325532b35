# The tutorial's second partner: a made-up library with an OAI-PMH endpoint of its own.
port: 6004
loglevel: warning
oai-pmh-repo-name: Harbour Library
oai-pmh-admin-email: oai@library.example.org
oai-pmh-namespace-identifier: library.example.org

sources:
  books:
    path: books.csv
    id: Number
    fields: { landingPage: Web page }
