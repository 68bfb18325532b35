# Types for the facade's and the console's operations. Run `npm run generate` after changing one, or the schema.
config:
  onlyOperationTypes: true
  enumsAsTypes: true
  skipTypename: true
  useTypeImports: true
  disableDescriptions: true
  defaultScalarType: unknown
generates:
  facade/operations.generated.ts:
    schema: schema/schema.graphql
    documents: facade/**/*.graphql
    plugins: [typescript, typescript-operations, typed-document-node]
    config:
      scalars:
        XmlBytes: ../xml/document.js#Bytes
  web/api/operations.generated.ts:
    schema: schema/admin/schema.graphql
    documents: web/**/*.graphql
    plugins: [typescript, typescript-operations, typed-document-node]
    config:
      # The browser only sends operations, so it needs no parser and no syntax trees.
      documentMode: string
hooks:
  afterAllFileWrite: [prettier --write]
