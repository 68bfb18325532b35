/** The tabs that GraphiQL opens on. Each must work on an empty store too. */
export const EXAMPLES: readonly string[] = [
  `# Press Ctrl-Enter to run a query, and Ctrl-Space to see the fields that fit.
# The other tabs have more examples, and the book on the left explains every field.
query Overview {
  repository { name baseUrl earliestDatestamp }
  sources { name baseUrl recordCount }
  formats { prefix namespace }
  sets { spec name }
}`,
  `# For the next page, give endCursor as the variable "after".
query Records($after: String) {
  records(first: 10, after: $after) {
    totalCount
    pageInfo { hasNextPage endCursor }
    nodes {
      identifier
      kind
      title(language: "en")
      creators { value }
      dates { value fromYear }
      links { url }
    }
  }
}`,
  `# Try "a phrase", a prefix*, OR and NOT. A facet's value can go back into the filter.
query Search($text: String = "harbour") {
  records(first: 10, filter: { text: $text }) {
    totalCount
    edges {
      node { identifier title }
      snippets { field parts { text highlighted } }
    }
    sources: facet(by: SOURCE) { values { value count } }
    years: facet(by: YEAR) { values { value label count } }
  }
}`,
  `# Records counted by one facet or two. A DocStore cannot count.
query Counts {
  counts(by: [SOURCE, YEAR], limit: 20) {
    totalCount
    groups { keys { value label } count }
  }
}`,
  `# Media appear only where their rights allow it.
query Rights {
  records(first: 10) {
    nodes {
      title
      access
      rightsRule
      rights { uri label }
      media { url kind rights { label } }
      withheldMediaCount
    }
  }
}`,
  `query Studies {
  records(first: 5, filter: { format: "oai_ddi25" }) {
    nodes {
      title
      study {
        principalInvestigators { value organization }
        keywords { description systemName language }
        collectionPeriods { value event }
      }
    }
  }
}`,
  `# What a mirror needs: everything that changed, deletions included.
query Changes {
  records(first: 10, filter: { from: "2024-01-01", deleted: INCLUDE }) {
    nodes {
      identifier
      datestamp
      deleted
      provenance { baseUrl identifier harvestDate }
      metadata(prefix: "oai_dc")
    }
  }
}`,
];
