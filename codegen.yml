# Types for the facade's operations. Run `npm run generate` after changing one, or the schema.
schema: schema/schema.graphql
documents: facade/**/*.graphql
generates:
  facade/operations.generated.ts:
    plugins: [typescript, typescript-operations, typed-document-node]
    config:
      onlyOperationTypes: true
      enumsAsTypes: true
      skipTypename: true
      useTypeImports: true
      disableDescriptions: true
      defaultScalarType: unknown
      scalars:
        XmlBytes: Buffer
hooks:
  afterAllFileWrite: [prettier --write]
