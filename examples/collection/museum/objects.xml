<?xml version="1.0" encoding="UTF-8"?>
<lido:lidoWrap xmlns:lido="http://www.lido-schema.org">
  <!-- Open: these two images are shown. -->
  <lido:lido>
    <lido:lidoRecID lido:type="local">museum.example.org/M-101</lido:lidoRecID>
    <lido:descriptiveMetadata xml:lang="en">
      <lido:objectClassificationWrap>
        <lido:objectWorkTypeWrap>
          <lido:objectWorkType><lido:term>sickle</lido:term></lido:objectWorkType>
        </lido:objectWorkTypeWrap>
      </lido:objectClassificationWrap>
      <lido:objectIdentificationWrap>
        <lido:titleWrap>
          <lido:titleSet><lido:appellationValue>Sickle with a Birch Handle</lido:appellationValue></lido:titleSet>
        </lido:titleWrap>
        <lido:repositoryWrap>
          <lido:repositorySet lido:type="current">
            <lido:repositoryName>
              <lido:legalBodyName><lido:appellationValue>Example Museum</lido:appellationValue></lido:legalBodyName>
            </lido:repositoryName>
            <lido:workID lido:type="inventory number">M-101</lido:workID>
          </lido:repositorySet>
        </lido:repositoryWrap>
        <lido:objectDescriptionWrap>
          <lido:objectDescriptionSet>
            <lido:descriptiveNoteValue>Used for cutting rye. The blade was forged from a worn scythe.</lido:descriptiveNoteValue>
          </lido:objectDescriptionSet>
        </lido:objectDescriptionWrap>
      </lido:objectIdentificationWrap>
      <lido:eventWrap>
        <lido:eventSet>
          <lido:event>
            <lido:eventType><lido:term>Production</lido:term></lido:eventType>
            <lido:eventActor>
              <lido:actorInRole>
                <lido:actor>
                  <lido:nameActorSet><lido:appellationValue>Unknown maker</lido:appellationValue></lido:nameActorSet>
                </lido:actor>
              </lido:actorInRole>
            </lido:eventActor>
            <lido:eventDate>
              <lido:date><lido:earliestDate>1850</lido:earliestDate><lido:latestDate>1880</lido:latestDate></lido:date>
            </lido:eventDate>
            <lido:eventMaterialsTech>
              <lido:displayMaterialsTech>Iron and birch</lido:displayMaterialsTech>
            </lido:eventMaterialsTech>
          </lido:event>
        </lido:eventSet>
      </lido:eventWrap>
    </lido:descriptiveMetadata>
    <lido:administrativeMetadata xml:lang="en">
      <lido:recordWrap>
        <lido:recordID lido:type="local">M-101</lido:recordID>
        <lido:recordType><lido:term>item</lido:term></lido:recordType>
        <lido:recordSource>
          <lido:legalBodyName><lido:appellationValue>Example Museum</lido:appellationValue></lido:legalBodyName>
        </lido:recordSource>
        <lido:recordInfoSet>
          <lido:recordInfoLink>https://museum.example.org/objects/M-101</lido:recordInfoLink>
        </lido:recordInfoSet>
      </lido:recordWrap>
      <lido:resourceWrap>
        <lido:resourceSet>
          <lido:resourceRepresentation lido:type="image_master">
            <lido:linkResource lido:formatResource="image/jpeg">https://museum.example.org/images/M-101.jpg</lido:linkResource>
          </lido:resourceRepresentation>
          <lido:rightsResource>
            <lido:rightsType>
              <lido:conceptID lido:type="URI">https://creativecommons.org/publicdomain/zero/1.0/</lido:conceptID>
            </lido:rightsType>
          </lido:rightsResource>
        </lido:resourceSet>
      </lido:resourceWrap>
    </lido:administrativeMetadata>
  </lido:lido>
  <lido:lido>
    <lido:lidoRecID lido:type="local">museum.example.org/M-102</lido:lidoRecID>
    <lido:descriptiveMetadata xml:lang="en">
      <lido:objectClassificationWrap>
        <lido:objectWorkTypeWrap>
          <lido:objectWorkType><lido:term>painting</lido:term></lido:objectWorkType>
        </lido:objectWorkTypeWrap>
      </lido:objectClassificationWrap>
      <lido:objectIdentificationWrap>
        <lido:titleWrap>
          <lido:titleSet><lido:appellationValue>Harvest by the Shore</lido:appellationValue></lido:titleSet>
        </lido:titleWrap>
        <lido:repositoryWrap>
          <lido:repositorySet lido:type="current">
            <lido:repositoryName>
              <lido:legalBodyName><lido:appellationValue>Example Museum</lido:appellationValue></lido:legalBodyName>
            </lido:repositoryName>
            <lido:workID lido:type="inventory number">M-102</lido:workID>
          </lido:repositorySet>
        </lido:repositoryWrap>
        <lido:objectDescriptionWrap>
          <lido:objectDescriptionSet>
            <lido:descriptiveNoteValue>Sheaves stand in a field above the harbour.</lido:descriptiveNoteValue>
          </lido:objectDescriptionSet>
        </lido:objectDescriptionWrap>
      </lido:objectIdentificationWrap>
      <lido:eventWrap>
        <lido:eventSet>
          <lido:event>
            <lido:eventType><lido:term>Production</lido:term></lido:eventType>
            <lido:eventActor>
              <lido:actorInRole>
                <lido:actor>
                  <lido:nameActorSet><lido:appellationValue>Unknown painter</lido:appellationValue></lido:nameActorSet>
                </lido:actor>
              </lido:actorInRole>
            </lido:eventActor>
            <lido:eventDate>
              <lido:date><lido:earliestDate>1895</lido:earliestDate><lido:latestDate>1895</lido:latestDate></lido:date>
            </lido:eventDate>
            <lido:eventMaterialsTech>
              <lido:displayMaterialsTech>Oil on canvas</lido:displayMaterialsTech>
            </lido:eventMaterialsTech>
          </lido:event>
        </lido:eventSet>
      </lido:eventWrap>
    </lido:descriptiveMetadata>
    <lido:administrativeMetadata xml:lang="en">
      <lido:recordWrap>
        <lido:recordID lido:type="local">M-102</lido:recordID>
        <lido:recordType><lido:term>item</lido:term></lido:recordType>
        <lido:recordSource>
          <lido:legalBodyName><lido:appellationValue>Example Museum</lido:appellationValue></lido:legalBodyName>
        </lido:recordSource>
        <lido:recordInfoSet>
          <lido:recordInfoLink>https://museum.example.org/objects/M-102</lido:recordInfoLink>
        </lido:recordInfoSet>
      </lido:recordWrap>
      <lido:resourceWrap>
        <lido:resourceSet>
          <lido:resourceRepresentation lido:type="image_master">
            <lido:linkResource lido:formatResource="image/jpeg">https://museum.example.org/images/M-102.jpg</lido:linkResource>
          </lido:resourceRepresentation>
          <lido:rightsResource>
            <lido:rightsType>
              <lido:conceptID lido:type="URI">https://creativecommons.org/licenses/by/4.0/</lido:conceptID>
            </lido:rightsType>
          </lido:rightsResource>
        </lido:resourceSet>
      </lido:resourceWrap>
    </lido:administrativeMetadata>
  </lido:lido>
  <!-- In copyright: the description is public, and the image is withheld. -->
  <lido:lido>
    <lido:lidoRecID lido:type="local">museum.example.org/M-103</lido:lidoRecID>
    <lido:descriptiveMetadata xml:lang="en">
      <lido:objectClassificationWrap>
        <lido:objectWorkTypeWrap>
          <lido:objectWorkType><lido:term>poster</lido:term></lido:objectWorkType>
        </lido:objectWorkTypeWrap>
      </lido:objectClassificationWrap>
      <lido:objectIdentificationWrap>
        <lido:titleWrap>
          <lido:titleSet><lido:appellationValue>Vote on Sunday</lido:appellationValue></lido:titleSet>
        </lido:titleWrap>
        <lido:repositoryWrap>
          <lido:repositorySet lido:type="current">
            <lido:repositoryName>
              <lido:legalBodyName><lido:appellationValue>Example Museum</lido:appellationValue></lido:legalBodyName>
            </lido:repositoryName>
            <lido:workID lido:type="inventory number">M-103</lido:workID>
          </lido:repositorySet>
        </lido:repositoryWrap>
        <lido:objectDescriptionWrap>
          <lido:objectDescriptionSet>
            <lido:descriptiveNoteValue>A poster for the municipal election.</lido:descriptiveNoteValue>
          </lido:objectDescriptionSet>
        </lido:objectDescriptionWrap>
      </lido:objectIdentificationWrap>
      <lido:eventWrap>
        <lido:eventSet>
          <lido:event>
            <lido:eventType><lido:term>Production</lido:term></lido:eventType>
            <lido:eventActor>
              <lido:actorInRole>
                <lido:actor>
                  <lido:nameActorSet><lido:appellationValue>Example Printing Works</lido:appellationValue></lido:nameActorSet>
                </lido:actor>
              </lido:actorInRole>
            </lido:eventActor>
            <lido:eventDate>
              <lido:date><lido:earliestDate>1984</lido:earliestDate><lido:latestDate>1984</lido:latestDate></lido:date>
            </lido:eventDate>
            <lido:eventMaterialsTech>
              <lido:displayMaterialsTech>Offset print on paper</lido:displayMaterialsTech>
            </lido:eventMaterialsTech>
          </lido:event>
        </lido:eventSet>
      </lido:eventWrap>
    </lido:descriptiveMetadata>
    <lido:administrativeMetadata xml:lang="en">
      <lido:recordWrap>
        <lido:recordID lido:type="local">M-103</lido:recordID>
        <lido:recordType><lido:term>item</lido:term></lido:recordType>
        <lido:recordSource>
          <lido:legalBodyName><lido:appellationValue>Example Museum</lido:appellationValue></lido:legalBodyName>
        </lido:recordSource>
        <lido:recordInfoSet>
          <lido:recordInfoLink>https://museum.example.org/objects/M-103</lido:recordInfoLink>
        </lido:recordInfoSet>
      </lido:recordWrap>
      <lido:resourceWrap>
        <lido:resourceSet>
          <lido:resourceRepresentation lido:type="image_master">
            <lido:linkResource lido:formatResource="image/jpeg">https://museum.example.org/images/M-103.jpg</lido:linkResource>
          </lido:resourceRepresentation>
          <lido:rightsResource>
            <lido:rightsType>
              <lido:conceptID lido:type="URI">http://rightsstatements.org/vocab/InC/1.0/</lido:conceptID>
            </lido:rightsType>
          </lido:rightsResource>
        </lido:resourceSet>
      </lido:resourceWrap>
    </lido:administrativeMetadata>
  </lido:lido>
  <!-- Prose in place of a statement: this record waits in quarantine. -->
  <lido:lido>
    <lido:lidoRecID lido:type="local">museum.example.org/M-104</lido:lidoRecID>
    <lido:descriptiveMetadata xml:lang="en">
      <lido:objectClassificationWrap>
        <lido:objectWorkTypeWrap>
          <lido:objectWorkType><lido:term>photograph</lido:term></lido:objectWorkType>
        </lido:objectWorkTypeWrap>
      </lido:objectClassificationWrap>
      <lido:objectIdentificationWrap>
        <lido:titleWrap>
          <lido:titleSet><lido:appellationValue>Unloading Grain at the East Quay</lido:appellationValue></lido:titleSet>
        </lido:titleWrap>
        <lido:repositoryWrap>
          <lido:repositorySet lido:type="current">
            <lido:repositoryName>
              <lido:legalBodyName><lido:appellationValue>Example Museum</lido:appellationValue></lido:legalBodyName>
            </lido:repositoryName>
            <lido:workID lido:type="inventory number">M-104</lido:workID>
          </lido:repositorySet>
        </lido:repositoryWrap>
        <lido:objectDescriptionWrap>
          <lido:objectDescriptionSet>
            <lido:descriptiveNoteValue>A crane lifts sacks from a steamer.</lido:descriptiveNoteValue>
          </lido:objectDescriptionSet>
        </lido:objectDescriptionWrap>
      </lido:objectIdentificationWrap>
      <lido:eventWrap>
        <lido:eventSet>
          <lido:event>
            <lido:eventType><lido:term>Production</lido:term></lido:eventType>
            <lido:eventActor>
              <lido:actorInRole>
                <lido:actor>
                  <lido:nameActorSet><lido:appellationValue>Unknown photographer</lido:appellationValue></lido:nameActorSet>
                </lido:actor>
              </lido:actorInRole>
            </lido:eventActor>
            <lido:eventDate>
              <lido:date><lido:earliestDate>1955</lido:earliestDate><lido:latestDate>1960</lido:latestDate></lido:date>
            </lido:eventDate>
            <lido:eventMaterialsTech>
              <lido:displayMaterialsTech>Gelatin silver print</lido:displayMaterialsTech>
            </lido:eventMaterialsTech>
          </lido:event>
        </lido:eventSet>
      </lido:eventWrap>
    </lido:descriptiveMetadata>
    <lido:administrativeMetadata xml:lang="en">
      <lido:recordWrap>
        <lido:recordID lido:type="local">M-104</lido:recordID>
        <lido:recordType><lido:term>item</lido:term></lido:recordType>
        <lido:recordSource>
          <lido:legalBodyName><lido:appellationValue>Example Museum</lido:appellationValue></lido:legalBodyName>
        </lido:recordSource>
        <lido:recordInfoSet>
          <lido:recordInfoLink>https://museum.example.org/objects/M-104</lido:recordInfoLink>
        </lido:recordInfoSet>
      </lido:recordWrap>
      <lido:resourceWrap>
        <lido:resourceSet>
          <lido:resourceRepresentation lido:type="image_master">
            <lido:linkResource lido:formatResource="image/jpeg">https://museum.example.org/images/M-104.jpg</lido:linkResource>
          </lido:resourceRepresentation>
          <lido:rightsResource>
            <lido:rightsType>
              <lido:term>Ask the museum</lido:term>
            </lido:rightsType>
          </lido:rightsResource>
        </lido:resourceSet>
      </lido:resourceWrap>
    </lido:administrativeMetadata>
  </lido:lido>
</lido:lidoWrap>
