<theme xmlns="http://schemas.openxmlformats.org/drawingml/2006/main" name="Team Sorter">
  <themeElements>
    <clrScheme name="Team Sorter">
      <dk1><srgbClr val="000000"/></dk1>
      <lt1><srgbClr val="FFFFFF"/></lt1>
      <dk2><srgbClr val="1F5F73"/></dk2>
      <lt2><srgbClr val="E8F1F4"/></lt2>
      <accent1><srgbClr val="2A7F9E"/></accent1>
      <accent2><srgbClr val="E39B2D"/></accent2>
      <accent3><srgbClr val="5B9E5B"/></accent3>
      <accent4><srgbClr val="B5535F"/></accent4>
      <accent5><srgbClr val="7B6BB0"/></accent5>
      <accent6><srgbClr val="7A8791"/></accent6>
      <hlink><srgbClr val="1F5F73"/></hlink>
      <folHlink><srgbClr val="7B6BB0"/></folHlink>
    </clrScheme>
    <fontScheme name="Team Sorter">
      <majorFont><latin typeface="Calibri"/><ea typeface=""/><cs typeface=""/></majorFont>
      <minorFont><latin typeface="Calibri"/><ea typeface=""/><cs typeface=""/></minorFont>
    </fontScheme>
    <fmtScheme name="Team Sorter">
      <fillStyleLst>
        <solidFill><schemeClr val="phClr"/></solidFill>
        <solidFill><schemeClr val="phClr"/></solidFill>
        <solidFill><schemeClr val="phClr"/></solidFill>
      </fillStyleLst>
      <lnStyleLst>
        <ln w="6350"><solidFill><schemeClr val="phClr"/></solidFill></ln>
        <ln w="12700"><solidFill><schemeClr val="phClr"/></solidFill></ln>
        <ln w="19050"><solidFill><schemeClr val="phClr"/></solidFill></ln>
      </lnStyleLst>
      <effectStyleLst>
        <effectStyle><effectLst/></effectStyle>
        <effectStyle><effectLst/></effectStyle>
        <effectStyle><effectLst/></effectStyle>
      </effectStyleLst>
      <bgFillStyleLst>
        <solidFill><schemeClr val="phClr"/></solidFill>
        <solidFill><schemeClr val="phClr"/></solidFill>
        <solidFill><schemeClr val="phClr"/></solidFill>
      </bgFillStyleLst>
    </fmtScheme>
  </themeElements>
</theme>
