import { PAGE_CSS } from './stylesheet-css.js';

/**
 * The stylesheet that every response names. A browser uses it only where it is sent XML and not the
 * page of browser-page.ts. Links hold only a query, so they work behind any proxy.
 * Harvested content is only ever written as text: none of it becomes an element or a link.
 */
export const XSLT = `<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:oai="http://www.openarchives.org/OAI/2.0/" exclude-result-prefixes="oai">
  <xsl:output method="html" encoding="UTF-8" doctype-system="about:legacy-compat"/>

  <xsl:variable name="request" select="/oai:OAI-PMH/oai:request"/>
  <xsl:variable name="prefix">
    <xsl:choose>
      <xsl:when test="$request/@metadataPrefix"><xsl:value-of select="$request/@metadataPrefix"/></xsl:when>
      <xsl:otherwise>oai_dc</xsl:otherwise>
    </xsl:choose>
  </xsl:variable>

  <xsl:template match="/oai:OAI-PMH">
    <html lang="en">
      <head>
        <meta name="viewport" content="width=device-width, initial-scale=1"/>
        <link rel="icon" href="data:,"/>
        <title>OAI-PMH <xsl:value-of select="$request/@verb"/></title>
        <!-- Chromium lays a notice about the end of XSLT over the top of the page. -->
        <style>${PAGE_CSS} h1 { margin-top: 3.5rem; }</style>
      </head>
      <body>
        <h1>OAI-PMH <xsl:value-of select="$request/@verb"/></h1>
        <nav aria-label="Verbs">
          <a href="?verb=Identify">Identify</a>
          <a href="?verb=ListSets">Sets</a>
          <a href="?verb=ListMetadataFormats">Formats</a>
          <a href="?verb=ListIdentifiers&amp;metadataPrefix=oai_dc">Identifiers</a>
          <a href="?verb=ListRecords&amp;metadataPrefix=oai_dc">Records</a>
        </nav>
        <main><xsl:apply-templates select="*[position() > 2]"/></main>
        <footer>
          <xsl:value-of select="concat($request, ' at ', oai:responseDate)"/>.
          Harvesters get this page as XML; view its source to see it so.
        </footer>
      </body>
    </html>
  </xsl:template>

  <xsl:template match="oai:error">
    <article>
      <h2 class="alarm"><xsl:value-of select="@code"/></h2>
      <xsl:value-of select="."/>
    </article>
  </xsl:template>

  <xsl:template match="oai:Identify">
    <article>
      <h2><xsl:value-of select="oai:repositoryName"/></h2>
      <dl>
        <xsl:for-each select=".//*[not(*)][not(self::oai:repositoryName)]">
          <dt><xsl:value-of select="local-name()"/></dt>
          <dd><xsl:value-of select="."/></dd>
        </xsl:for-each>
      </dl>
    </article>
  </xsl:template>

  <xsl:template match="oai:ListSets">
    <table>
      <tr><th>Set</th><th>setSpec</th><th>Description</th></tr>
      <xsl:for-each select="oai:set">
        <tr>
          <td><xsl:value-of select="oai:setName"/></td>
          <td><xsl:apply-templates select="oai:setSpec"/></td>
          <td><xsl:value-of select="oai:setDescription"/></td>
        </tr>
      </xsl:for-each>
    </table>
  </xsl:template>

  <xsl:template match="oai:setSpec">
    <a href="?verb=ListRecords&amp;metadataPrefix={$prefix}&amp;set={.}"><xsl:value-of select="."/></a>
  </xsl:template>

  <xsl:template match="oai:ListMetadataFormats">
    <xsl:variable name="query">
      <xsl:choose>
        <xsl:when test="$request/@identifier">
          <xsl:text>GetRecord&amp;identifier=</xsl:text>
          <xsl:call-template name="encoded"><xsl:with-param name="text" select="$request/@identifier"/></xsl:call-template>
        </xsl:when>
        <xsl:otherwise>ListRecords</xsl:otherwise>
      </xsl:choose>
    </xsl:variable>
    <table>
      <tr><th>Prefix</th><th>Namespace</th><th>Schema</th></tr>
      <xsl:for-each select="oai:metadataFormat">
        <tr>
          <td><a href="?verb={$query}&amp;metadataPrefix={oai:metadataPrefix}"><xsl:value-of select="oai:metadataPrefix"/></a></td>
          <td><xsl:value-of select="oai:metadataNamespace"/></td>
          <td><xsl:value-of select="oai:schema"/></td>
        </tr>
      </xsl:for-each>
    </table>
  </xsl:template>

  <xsl:template match="oai:GetRecord | oai:ListRecords | oai:ListIdentifiers">
    <xsl:apply-templates select="oai:resumptionToken"/>
    <xsl:for-each select="oai:record | oai:header">
      <article>
        <xsl:variable name="titles" select="oai:metadata//*[local-name() = 'title' or local-name() = 'unittitle'
          or local-name() = 'titleSet' or (local-name() = 'titl' and ancestor::*[local-name() = 'stdyDscr'])]"/>
        <xsl:if test="normalize-space($titles)"><h2><xsl:value-of select="$titles"/></h2></xsl:if>
        <xsl:apply-templates select="oai:header | self::oai:header"/>
        <xsl:apply-templates select="oai:metadata | oai:about"/>
      </article>
    </xsl:for-each>
    <xsl:apply-templates select="oai:resumptionToken"/>
  </xsl:template>

  <xsl:template match="oai:header">
    <xsl:variable name="id">
      <xsl:call-template name="encoded"><xsl:with-param name="text" select="oai:identifier"/></xsl:call-template>
    </xsl:variable>
    <xsl:if test="@status"><h2 class="alarm">Deleted</h2></xsl:if>
    <dl>
      <dt>Identifier</dt>
      <dd>
        <a href="?verb=GetRecord&amp;metadataPrefix={$prefix}&amp;identifier={$id}"><xsl:value-of select="oai:identifier"/></a>
        <a href="?verb=ListMetadataFormats&amp;identifier={$id}">Its formats</a>
      </dd>
      <dt>Datestamp</dt>
      <dd><xsl:value-of select="oai:datestamp"/></dd>
      <xsl:if test="oai:setSpec"><dt>Sets</dt><dd><xsl:apply-templates select="oai:setSpec"/></dd></xsl:if>
    </dl>
  </xsl:template>

  <xsl:template match="oai:metadata | oai:about">
    <details>
      <xsl:if test="$request/@verb = 'GetRecord'"><xsl:attribute name="open">open</xsl:attribute></xsl:if>
      <summary>
        <xsl:choose><xsl:when test="self::oai:about">Provenance</xsl:when><xsl:otherwise>Metadata</xsl:otherwise></xsl:choose>
      </summary>
      <xsl:apply-templates select="*/*" mode="tree"/>
    </details>
  </xsl:template>

  <xsl:template match="*" mode="tree">
    <div class="element">
      <b><xsl:value-of select="local-name()"/></b>
      <xsl:for-each select="@*"><small><xsl:value-of select="concat(local-name(), '=', .)"/></small></xsl:for-each>
      <xsl:apply-templates mode="tree"/>
    </div>
  </xsl:template>

  <xsl:template match="oai:resumptionToken">
    <nav aria-label="Pages">
      <span>
        <xsl:value-of select="concat(@cursor + 1, ' to ', @cursor + count(../*) - 1, ' of ', @completeListSize)"/>
      </span>
      <xsl:if test="string(.)">
        <a rel="next" href="?verb={$request/@verb}&amp;resumptionToken={.}">Next page</a>
      </xsl:if>
    </nav>
  </xsl:template>

  <!-- XSLT 1.0 cannot percent-encode. These are the characters that would change a query. -->
  <xsl:template name="encoded">
    <xsl:param name="text"/>
    <xsl:variable name="first" select="substring($text, 1, 1)"/>
    <xsl:choose>
      <xsl:when test="translate($text, '%&amp;+#', '') = $text"><xsl:value-of select="$text"/></xsl:when>
      <xsl:otherwise>
        <xsl:choose>
          <xsl:when test="contains('%&amp;+#', $first)">
            <xsl:value-of select="concat('%2', translate($first, '%&amp;+#', '56B3'))"/>
          </xsl:when>
          <xsl:otherwise><xsl:value-of select="$first"/></xsl:otherwise>
        </xsl:choose>
        <xsl:call-template name="encoded"><xsl:with-param name="text" select="substring($text, 2)"/></xsl:call-template>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>
</xsl:stylesheet>
`;
