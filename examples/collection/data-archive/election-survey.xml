<?xml version="1.0" encoding="UTF-8"?>
<codeBook xmlns="ddi:codebook:2_5" version="2.5" xml:lang="en">
  <docDscr>
    <citation>
      <titlStmt>
        <titl>Codebook of Municipal Election Survey 2021</titl>
      </titlStmt>
      <prodStmt>
        <producer abbr="EDA">Example Data Archive</producer>
      </prodStmt>
    </citation>
  </docDscr>
  <stdyDscr>
    <citation>
      <titlStmt>
        <titl>Municipal Election Survey 2021</titl>
        <parTitl xml:lang="fi">Kuntavaalitutkimus 2021</parTitl>
        <IDNo agency="EDA">EDA1001</IDNo>
        <IDNo agency="DOI">10.5072/eda1001</IDNo>
      </titlStmt>
      <rspStmt>
        <AuthEnty affiliation="Example University">Institute of Social Research</AuthEnty>
      </rspStmt>
      <prodStmt>
        <copyright>https://creativecommons.org/licenses/by/4.0/</copyright>
        <prodDate date="2022"/>
      </prodStmt>
      <distStmt>
        <distrbtr abbr="EDA">Example Data Archive</distrbtr>
        <distDate date="2022-09-01"/>
      </distStmt>
      <holdings URI="https://data.example.org/studies/EDA1001"/>
    </citation>
    <stdyInfo>
      <subject>
        <keyword>elections</keyword>
        <keyword>voting behaviour</keyword>
      </subject>
      <abstract>Voters in coastal towns were asked how they chose a candidate in the municipal election, and which local questions mattered most.</abstract>
      <sumDscr>
        <collDate event="start" date="2021-06-14"/>
        <collDate event="end" date="2021-08-31"/>
        <nation abbr="FI">Finland</nation>
        <anlyUnit>Individual</anlyUnit>
        <universe clusion="I">Residents aged 18 or over</universe>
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
