/** Gives a list's own spelling of a value, whatever its letter case and spacing. */
export type Vocabulary = (value: string | undefined) => string | undefined;

const keyOf = (value: string): string => value.replaceAll(' ', '').toLowerCase();

/** `standsFor` names the values of other kernels that a value of this list can stand for. */
function vocabulary(values: string, standsFor: Record<string, string> = {}): Vocabulary {
  const words = (list: string): string[] => list.trim().split(/\s+/);
  const known = new Map(words(values).map((value) => [keyOf(value), value]));
  for (const [value, others] of Object.entries(standsFor)) {
    for (const other of words(others)) known.set(keyOf(other), value);
  }
  return (value) => (value === undefined ? undefined : known.get(keyOf(value)));
}

/** A list of kernel 3, with the values that a later kernel added. */
export function extended(earlier: Vocabulary, values: string): Vocabulary {
  const added = vocabulary(values);
  return (value) => added(value) ?? earlier(value);
}

/** DataCite's standard value for required text that is unavailable. */
export const UNAVAILABLE = '(:unav)';

// The controlled lists of kernel 3.1, which is the one that `oai_datacite` serves.

export const identifierType = vocabulary(
  'ARK arXiv bibcode DOI EAN13 EISSN Handle ISBN ISSN ISTC LISSN LSID PMID PURL UPC URL URN',
  { Handle: 'hdl' },
);

export const titleType = vocabulary('AlternativeTitle Subtitle TranslatedTitle', {
  AlternativeTitle: 'Other',
});

export const contributorType = vocabulary(
  `ContactPerson DataCollector DataCurator DataManager Distributor Editor Funder HostingInstitution
  Other Producer ProjectLeader ProjectManager ProjectMember RegistrationAgency RegistrationAuthority
  RelatedPerson ResearchGroup RightsHolder Researcher Sponsor Supervisor WorkPackageLeader`,
);

export const dateType = vocabulary(
  'Accepted Available Collected Copyrighted Created Issued Submitted Updated Valid',
);

export const descriptionType = vocabulary(
  'Abstract Methods SeriesInformation TableOfContents Other',
);

export const relationType = vocabulary(
  `IsCitedBy Cites IsSupplementTo IsSupplementedBy IsContinuedBy Continues IsNewVersionOf
  IsPreviousVersionOf IsPartOf HasPart IsReferencedBy References IsDocumentedBy Documents
  IsCompiledBy Compiles IsVariantFormOf IsOriginalFormOf IsIdenticalTo HasMetadata IsMetadataFor
  Reviews IsReviewedBy IsDerivedFrom IsSourceOf`,
  {
    IsPartOf: 'IsPublishedIn',
    Documents: 'Describes',
    IsDocumentedBy: 'IsDescribedBy',
    IsNewVersionOf: 'Obsoletes',
    IsPreviousVersionOf: 'IsObsoletedBy',
  },
);

export const resourceType = vocabulary(
  `Audiovisual Collection Dataset Event Image InteractiveResource Model PhysicalObject Service
  Software Sound Text Workflow Other`,
  {
    Audiovisual: 'Film',
    PhysicalObject: 'Instrument',
    Software: 'ComputationalNotebook',
    Text: `Book BookChapter ConferencePaper ConferenceProceeding DataPaper Dissertation Journal
      JournalArticle OutputManagementPlan PeerReview Preprint Report Standard literature`,
  },
);
