<?xml version="1.0" encoding="UTF-8"?>
<codeBook xmlns="ddi:codebook:2_5" version="2.5" xml:lang="en">
  <docDscr>
    <citation>
      <titlStmt>
        <titl>Codebook of Farm Households Panel 2015</titl>
      </titlStmt>
      <prodStmt>
        <producer abbr="EDA">Example Data Archive</producer>
      </prodStmt>
    </citation>
  </docDscr>
  <stdyDscr>
    <citation>
      <titlStmt>
        <titl>Farm Households Panel 2015</titl>
        <parTitl xml:lang="fi">Maatilatalouksien paneeli 2015</parTitl>
        <IDNo agency="EDA">EDA1003</IDNo>
        <IDNo agency="DOI">10.5072/eda1003</IDNo>
      </titlStmt>
      <rspStmt>
        <AuthEnty affiliation="Example University">Institute of Social Research</AuthEnty>
      </rspStmt>
      <prodStmt>
        <copyright>https://creativecommons.org/licenses/by/4.0/</copyright>
        <prodDate date="2016"/>
      </prodStmt>
      <distStmt>
        <distrbtr abbr="EDA">Example Data Archive</distrbtr>
        <distDate date="2016-09-01"/>
      </distStmt>
      <holdings URI="https://data.example.org/studies/EDA1003"/>
    </citation>
    <stdyInfo>
      <subject>
        <keyword>agriculture</keyword>
        <keyword>household income</keyword>
      </subject>
      <abstract>Income, land use and plans for succession on grain farms, from interviews after the harvest.</abstract>
      <sumDscr>
        <collDate event="start" date="2015-10-01"/>
        <collDate event="end" date="2015-12-15"/>
        <nation abbr="FI">Finland</nation>
        <anlyUnit>Household</anlyUnit>
        <universe clusion="I">Households that farm at least five hectares</universe>
        <dataKind>Quantitative</dataKind>
      </sumDscr>
    </stdyInfo>
    <dataAccs>
      <useStmt>
        <restrctn>Available for research, teaching and study.</restrctn>
      </useStmt>
    </dataAccs>
  </stdyDscr>
</codeBook>
