<?xml version="1.0" encoding="UTF-8"?>
<ead xmlns="urn:isbn:1-931666-22-9">
  <eadheader>
    <eadid url="https://archive.example.org/finding-aids/HB">HB</eadid>
    <filedesc>
      <titlestmt>
        <titleproper>Guide to the Records of the Harbour Board</titleproper>
      </titlestmt>
      <publicationstmt>
        <publisher>Example City Archive</publisher>
      </publicationstmt>
    </filedesc>
  </eadheader>
  <archdesc level="fonds">
    <did>
      <unitid>HB</unitid>
      <unittitle>Records of the Harbour Board</unittitle>
      <unitdate normal="1878/1972">1878-1972</unitdate>
      <origination><corpname>Example Harbour Board</corpname></origination>
      <physdesc><extent>14 shelf metres</extent></physdesc>
      <repository><corpname>Example City Archive</corpname></repository>
    </did>
    <scopecontent>
      <p>Minutes, logbooks and drawings of the board that built and ran the harbour.</p>
    </scopecontent>
    <controlaccess>
      <subject>harbours</subject>
    </controlaccess>
    <dsc>
      <c id="hb-1" level="series">
        <did>
          <unitid>HB/1</unitid>
          <unittitle>Minutes</unittitle>
          <unitdate normal="1878/1972">1878-1972</unitdate>
        </did>
        <c id="hb-1-1" level="file">
          <did>
            <unitid>HB/1/1</unitid>
            <unittitle>Minutes on the building of the East Quay</unittitle>
            <unitdate normal="1902/1906">1902-1906</unitdate>
          </did>
        </c>
      </c>
      <c id="hb-2" level="series">
        <did>
          <unitid>HB/2</unitid>
          <unittitle>Logbooks of ice and weather</unittitle>
          <unitdate normal="1890/1972">1890-1972</unitdate>
        </did>
      </c>
    </dsc>
  </archdesc>
</ead>
