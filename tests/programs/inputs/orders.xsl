<?xml version="1.0"?>
<!-- Groups orders by customer, and sorts and totals each group. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="html"/>
  <xsl:key name="by-customer" match="order" use="@customer"/>

  <xsl:template match="/orders">
    <html>
      <xsl:for-each select="order[generate-id() = generate-id(key('by-customer', @customer)[1])]">
        <xsl:sort select="@customer"/>
        <h2><xsl:value-of select="translate(@customer, 'c', 'C')"/></h2>
        <table>
          <xsl:apply-templates select="key('by-customer', @customer)">
            <xsl:sort select="sum(item/@price)" data-type="number"/>
          </xsl:apply-templates>
        </table>
      </xsl:for-each>
    </html>
  </xsl:template>

  <xsl:template match="order">
    <tr id="order-{@id}">
      <xsl:for-each select="item">
        <td><xsl:value-of select="concat(normalize-space(.), ': ', format-number(@price, '#,##0.00'))"/></td>
      </xsl:for-each>
    </tr>
  </xsl:template>
</xsl:stylesheet>
