export const SCHEMA_FILE = 'sheaf.schema.json';

/** What `sheaf init` writes. Notes start with `##`, so that each line with one `#` is a setting. */
export const TEMPLATE = `# yaml-language-server: $schema=${SCHEMA_FILE}
## Sheaf reads this file from the working directory. Remove the "# " before a line to use it.
## Every flag of "sheaf serve --help" is also a key here. Flags and variables beat this file.
## Paths start from this file's folder. "sheaf --print-configuration" shows the result.

# store: sheaf.db
# port: 6003

## How the repository presents itself.
oai-pmh-repo-name: Sheaf
# oai-pmh-admin-email: [oai@example.org]

## Identifiers become oai:DOMAIN:ID. Set it before anyone harvests you, and never change it.
# oai-pmh-namespace-identifier: archive.example.org

## The public address. Once it is set, Sheaf listens on all interfaces, unless "host" names one.
# oai-pmh-base-url: https://archive.example.org/v0/oai
# host: 127.0.0.1

## Where records come from: a partner's OAI-PMH endpoint, or files and folders.
sources:
#   data-archive:
#     url: https://data.example.org/oai
#     prefix: oai_ddi25
#     set: surveys
#     every: 6h # Ask for changes this often.
#     full-every: 1w # Compare with the whole list, to notice silent deletions.
#     default-language: en # For text that names no language.
#     recognise-dois: true # Whatever agency a DOI is given under.
#   museum:
#     path: exports/museum
#     every: 1d
#     require-rights: true # Quarantine a record that has no recognised statement,
#     default-rights: http://rightsstatements.org/vocab/CNE/1.0/ # or give it this one.
#     rights: # As below, for this source alone.
#       tiers:
#         http://rightsstatements.org/vocab/InC-EDU/1.0/: OPEN

## For every source. Media are shown under OPEN and withheld under METADATA_ONLY.
rights:
#   tiers: # Where you depart from a statement's built-in tier.
#     https://creativecommons.org/licenses/by-nc-nd/4.0/: METADATA_ONLY
#   mappings: # What a partner's own wording stands for.
#     Public domain: https://creativecommons.org/publicdomain/mark/1.0/
#   patterns: # The same for each wording that a regular expression is found in.
#     no known (copyright )?restrictions: http://rightsstatements.org/vocab/NKC/1.0/
`;
