<?xml version="1.0" encoding="UTF-8"?>
<codeBook xmlns="ddi:codebook:2_5" version="2.5" xml:lang="en">
  <docDscr>
    <citation>
      <titlStmt>
        <titl>Codebook of Harbour Work and Health 2018</titl>
      </titlStmt>
      <prodStmt>
        <producer abbr="EDA">Example Data Archive</producer>
      </prodStmt>
    </citation>
  </docDscr>
  <stdyDscr>
    <citation>
      <titlStmt>
        <titl>Harbour Work and Health 2018</titl>
        <parTitl xml:lang="sv">Hamnarbete och hälsa 2018</parTitl>
        <IDNo agency="EDA">EDA1002</IDNo>
        <IDNo agency="DOI">10.5072/eda1002</IDNo>
      </titlStmt>
      <rspStmt>
        <AuthEnty affiliation="Example University">Institute of Social Research</AuthEnty>
      </rspStmt>
      <prodStmt>
        <copyright>https://creativecommons.org/licenses/by/4.0/</copyright>
        <prodDate date="2019"/>
      </prodStmt>
      <distStmt>
        <distrbtr abbr="EDA">Example Data Archive</distrbtr>
        <distDate date="2019-09-01"/>
      </distStmt>
      <holdings URI="https://data.example.org/studies/EDA1002"/>
    </citation>
    <stdyInfo>
      <subject>
        <keyword>working conditions</keyword>
        <keyword>harbours</keyword>
      </subject>
      <abstract>A postal survey of shift patterns, accidents and well-being among people who work in cargo harbours.</abstract>
      <sumDscr>
        <collDate event="start" date="2018-02-01"/>
        <collDate event="end" date="2018-04-30"/>
        <nation abbr="FI">Finland</nation>
        <anlyUnit>Individual</anlyUnit>
        <universe clusion="I">Employees of cargo harbours</universe>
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
