<?xml version="1.0" encoding="UTF-8"?>
<resource xmlns="http://datacite.org/schema/kernel-4">
  <identifier identifierType="DOI">10.5072/harbour-ice</identifier>
  <creators>
    <creator>
      <creatorName nameType="Organizational">Example Marine Institute</creatorName>
    </creator>
  </creators>
  <titles>
    <title xml:lang="en">Days of Ice Cover in the Harbour, 1890 to 2020</title>
  </titles>
  <publisher>Example Research Data Service</publisher>
  <publicationYear>2021</publicationYear>
  <resourceType resourceTypeGeneral="Dataset">Measurements</resourceType>
  <subjects>
    <subject xml:lang="en">harbours</subject>
  </subjects>
  <rightsList>
    <rights rightsURI="https://creativecommons.org/publicdomain/zero/1.0/"/>
  </rightsList>
  <descriptions>
    <description xml:lang="en" descriptionType="Abstract">First and last days of ice for each winter, taken from the harbour's logbooks.</description>
  </descriptions>
</resource>
