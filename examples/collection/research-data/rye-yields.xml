<?xml version="1.0" encoding="UTF-8"?>
<resource xmlns="http://datacite.org/schema/kernel-4">
  <identifier identifierType="DOI">10.5072/rye-yields</identifier>
  <creators>
    <creator>
      <creatorName nameType="Organizational">Example Agricultural Society</creatorName>
    </creator>
  </creators>
  <titles>
    <title xml:lang="en">Rye Yields on Trial Plots, 1995 to 2022</title>
  </titles>
  <publisher>Example Research Data Service</publisher>
  <publicationYear>2023</publicationYear>
  <resourceType resourceTypeGeneral="Dataset">Measurements</resourceType>
  <subjects>
    <subject xml:lang="en">agriculture</subject>
  </subjects>
  <rightsList>
    <rights rightsURI="https://creativecommons.org/licenses/by-sa/4.0/"/>
  </rightsList>
  <descriptions>
    <description xml:lang="en" descriptionType="Abstract">Yield, moisture and date of harvest for twelve kinds of rye.</description>
  </descriptions>
</resource>
