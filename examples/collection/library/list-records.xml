<?xml version="1.0" encoding="UTF-8"?>
<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"
         xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/"
         xmlns:dc="http://purl.org/dc/elements/1.1/">
  <responseDate>2024-05-02T08:00:00Z</responseDate>
  <request verb="ListRecords" metadataPrefix="oai_dc">https://library.example.org/oai</request>
  <ListRecords>
    <record>
      <header>
        <identifier>oai:library.example.org:41</identifier>
        <datestamp>2024-01-15T09:30:00Z</datestamp>
      </header>
      <metadata>
        <oai_dc:dc>
          <dc:title>A Handbook of Grain Drying</dc:title>
          <dc:creator>Example Agricultural Society</dc:creator>
          <dc:subject>agriculture</dc:subject>
          <dc:description>How to bind, stook and dry sheaves in a wet autumn.</dc:description>
          <dc:publisher>Example University Library</dc:publisher>
          <dc:date>1908</dc:date>
          <dc:type>Text</dc:type>
          <dc:identifier>https://library.example.org/items/41</dc:identifier>
          <dc:language>en</dc:language>
          <dc:rights>https://creativecommons.org/publicdomain/mark/1.0/</dc:rights>
        </oai_dc:dc>
      </metadata>
    </record>
    <record>
      <header>
        <identifier>oai:library.example.org:42</identifier>
        <datestamp>2024-02-20T14:00:00Z</datestamp>
      </header>
      <metadata>
        <oai_dc:dc>
          <dc:title xml:lang="sv">Hamnens årsberättelse 1931</dc:title>
          <dc:creator>Example Harbour Board</dc:creator>
          <dc:subject>harbours</dc:subject>
          <dc:description>The annual report of the harbour, with tables of ships and cargo.</dc:description>
          <dc:publisher>Example University Library</dc:publisher>
          <dc:date>1932</dc:date>
          <dc:type>Text</dc:type>
          <dc:identifier>https://library.example.org/items/42</dc:identifier>
          <dc:language>sv</dc:language>
          <dc:rights>http://rightsstatements.org/vocab/NKC/1.0/</dc:rights>
        </oai_dc:dc>
      </metadata>
    </record>
    <record>
      <header>
        <identifier>oai:library.example.org:43</identifier>
        <datestamp>2024-03-05T11:15:00Z</datestamp>
      </header>
      <metadata>
        <oai_dc:dc>
          <dc:title>Turnout in Local Elections, 1950 to 2000</dc:title>
          <dc:creator>Institute of Social Research</dc:creator>
          <dc:subject>elections</dc:subject>
          <dc:description>A working paper that the library harvested from the institute.</dc:description>
          <dc:publisher>Example University Library</dc:publisher>
          <dc:date>2003</dc:date>
          <dc:type>Text</dc:type>
          <dc:identifier>https://library.example.org/items/43</dc:identifier>
          <dc:language>en</dc:language>
          <dc:rights>http://rightsstatements.org/vocab/InC/1.0/</dc:rights>
        </oai_dc:dc>
      </metadata>
      <about>
        <provenance xmlns="http://www.openarchives.org/OAI/2.0/provenance">
          <originDescription harvestDate="2024-03-05T11:15:00Z" altered="false">
            <baseURL>https://papers.example.org/oai</baseURL>
            <identifier>oai:papers.example.org:2003-7</identifier>
            <datestamp>2023-11-30</datestamp>
            <metadataNamespace>http://www.openarchives.org/OAI/2.0/oai_dc/</metadataNamespace>
          </originDescription>
        </provenance>
      </about>
    </record>
    <record>
      <header status="deleted">
        <identifier>oai:library.example.org:44</identifier>
        <datestamp>2024-04-10T07:45:00Z</datestamp>
      </header>
    </record>
  </ListRecords>
</OAI-PMH>
