# What `npm start` serves. Every institution and record in this folder is made up.
oai-pmh-repo-name: Sheaf example collection
oai-pmh-admin-email: oai@example.org
oai-pmh-namespace-identifier: sheaf.example.org

sources:
  data-archive:
    path: data-archive # DDI Codebook 2.5
    url: https://data.example.org/oai
  library:
    path: library # A saved ListRecords response, which names its own base URL
    default-language: en
  research-data:
    path: research-data # DataCite
    url: https://research.example.org/oai
  museum:
    path: museum # LIDO
    url: https://museum.example.org/oai
  city-archive:
    path: city-archive # EAD 2002
    url: https://archive.example.org/oai
    default-language: en
  village-museum:
    path: village-museum # A spreadsheet, saved as CSV
    default-language: en
    id: Inventory number
    fields: { creators: Maker, media: Image, rights: Licence }
