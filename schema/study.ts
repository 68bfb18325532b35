import 'reflect-metadata';
import { Field, ObjectType } from 'type-graphql';
import {
  StudyAccessDescription,
  StudyCollectionDate,
  StudyDate,
  StudyDistributor,
  StudyFunder,
  StudyGrant,
  StudyGroup,
  StudyIdentifier,
  StudyInstrument,
  StudyInvestigator,
  StudyItem,
  StudyName,
  StudyPublication,
  StudyPublicationYear,
  StudyTerm,
  StudyUniverse,
  StudyUri,
} from './study-items.js';

@ObjectType({
  description:
    'A research study, with the fields of the CESSDA model. A field lists the items of all languages.',
  simpleResolvers: true,
})
export class Study {
  @Field(() => [StudyIdentifier], { description: 'Study numbers and persistent identifiers.' })
  identifiers!: StudyIdentifier[];

  @Field(() => [StudyItem], {
    description: 'The title, in each language. These make the `language:*` sets.',
  })
  studyTitles!: StudyItem[];

  @Field(() => [StudyItem], {
    description: 'The title of the metadata document, not of the study.',
  })
  documentTitles!: StudyItem[];

  @Field(() => [StudyItem], { description: 'Translations of the title.' })
  parallelStudyTitles!: StudyItem[];

  @Field(() => [StudyInvestigator], { description: 'Who is responsible for the research.' })
  principalInvestigators!: StudyInvestigator[];

  @Field(() => [StudyName], { description: 'Who produced the metadata document.' })
  publishers!: StudyName[];

  @Field(() => [StudyDistributor], { description: 'Who hands out the data.' })
  distributors!: StudyDistributor[];

  @Field(() => [StudyUri], { description: 'Addresses of the metadata document.' })
  documentUris!: StudyUri[];

  @Field(() => [StudyUri], { description: "Addresses of the study's landing pages." })
  studyUris!: StudyUri[];

  @Field(() => [StudyItem], { description: 'Dates of the versions of the study.' })
  publicationDates!: StudyItem[];

  @Field(() => [StudyPublicationYear], { description: 'When the study was produced and released.' })
  publicationYears!: StudyPublicationYear[];

  @Field(() => [StudyDate], { description: 'When the data was released for use.' })
  distributionDates!: StudyDate[];

  @Field(() => [StudyItem], { description: 'Summaries of its purpose and content.' })
  abstracts!: StudyItem[];

  @Field(() => [StudyTerm], {
    description: 'Broad topics, such as those of the CESSDA classification.',
  })
  classifications!: StudyTerm[];

  @Field(() => [StudyTerm], { description: 'Specific subjects.' })
  keywords!: StudyTerm[];

  @Field(() => [StudyTerm], { description: 'The design in time, such as cross-section or panel.' })
  timeMethods!: StudyTerm[];

  @Field(() => [StudyTerm], { description: 'How the sample was drawn.' })
  samplingProcedures!: StudyTerm[];

  @Field(() => [StudyTerm], { description: 'How the data was gathered, such as by interview.' })
  collectionModes!: StudyTerm[];

  @Field(() => [StudyTerm], { description: 'What one case is, such as a person or a household.' })
  analysisUnits!: StudyTerm[];

  @Field(() => [StudyTerm], {
    description: 'The types of instrument used, such as a questionnaire.',
  })
  researchInstruments!: StudyTerm[];

  @Field(() => [StudyCollectionDate], { description: 'When the data was gathered.' })
  collectionPeriods!: StudyCollectionDate[];

  @Field(() => [StudyItem], {
    description: 'The kind of data, such as quantitative or qualitative.',
  })
  dataKinds!: StudyItem[];

  @Field(() => [StudyName], {
    description: 'The countries covered; `abbreviation` is usually the ISO code.',
  })
  studyAreaCountries!: StudyName[];

  @Field(() => [StudyItem], { description: 'The areas covered, in words.' })
  geographicCoverages!: StudyItem[];

  @Field(() => [StudyUniverse], { description: 'The populations that the results describe.' })
  universes!: StudyUniverse[];

  @Field(() => [StudyItem], { description: 'Restrictions on the use of the data, in words.' })
  dataAccess!: StudyItem[];

  @Field(() => [StudyAccessDescription], {
    description: 'Conditions of access, often from a vocabulary.',
  })
  dataAccessDescriptions!: StudyAccessDescription[];

  @Field(() => [StudyItem], { description: 'How users must cite the data.' })
  citationRequirements!: StudyItem[];

  @Field(() => [StudyItem], { description: 'What users must report back to the archive.' })
  depositRequirements!: StudyItem[];

  @Field(() => [StudyItem], { description: 'Names of the data files.' })
  fileNames!: StudyItem[];

  @Field(() => [StudyInstrument], { description: 'The individual instruments, by name.' })
  instruments!: StudyInstrument[];

  @Field(() => [StudyPublication], { description: 'Publications that use or describe the data.' })
  relatedPublications!: StudyPublication[];

  @Field(() => [StudyGroup], { description: 'The series that it belongs to.' })
  studyGroups!: StudyGroup[];

  @Field(() => [StudyItem], { description: 'Copyright in the metadata document.' })
  copyrights!: StudyItem[];

  @Field(() => [StudyItem], { description: 'Copyright in the data.' })
  dataCollectionCopyrights!: StudyItem[];

  @Field(() => [StudyFunder], { description: 'Who paid for the research.' })
  fundingAgencies!: StudyFunder[];

  @Field(() => [StudyGrant], { description: 'The grants that paid for it.' })
  grantNumbers!: StudyGrant[];
}
