<?xml version="1.0"?>
<!-- Three methods of InvestigateFilter.cs, written in a Checked JIT's layout, with its statements' offsets. -->
<InlineForest>
<Policy>ExtendedDefaultPolicy</Policy>
<Methods>
<Method>
  <Token>06000004</Token>
  <Hash>50f20dbc</Hash>
  <InlineCount>2</InlineCount>
  <Name>Image:Draw(byte[]):int</Name>
  <Inlines>
    <Inline>
      <Token>06000003</Token>
      <Hash>96c283cd</Hash>
      <Offset>12</Offset>
      <Reason>profitable inline</Reason>
      <Name>Pixel:Blend(int,int,int):int</Name>
      <ILSize>265</ILSize>
      <Inlines>
        <FailedInline>
          <Token>06000002</Token>
          <Hash>3a329dab</Hash>
          <Offset>48</Offset>
          <Reason>inline exceeds budget</Reason>
          <Name>Pixel:Scale(int,int):int</Name>
          <ILSize>6</ILSize>
          <Inlines />
        </FailedInline>
        <Inline>
          <Token>06000001</Token>
          <Hash>02dcb03f</Hash>
          <Offset>48</Offset>
          <Reason>below ALWAYS_INLINE size</Reason>
          <Name>Pixel:Clamp(int):int</Name>
          <ILSize>16</ILSize>
          <Inlines />
        </Inline>
      </Inlines>
    </Inline>
  </Inlines>
</Method>
<Method>
  <Token>06000003</Token>
  <Hash>96c283cd</Hash>
  <InlineCount>0</InlineCount>
  <Name>Pixel:Blend(int,int,int):int</Name>
  <Inlines/>
</Method>
<Method>
  <Token>0600000b</Token>
  <Hash>b8bdb6c3</Hash>
  <InlineCount>0</InlineCount>
  <Name>Image+[]c:[Preview]b__2_1(int):int:this</Name>
  <Inlines>
    <FailedInline>
      <Token>06000005</Token>
      <Hash>d93b1fc0</Hash>
      <Offset>4294967295</Offset>
      <Reason>unprofitable inline</Reason>
      <Name>Image:Half(int):int</Name>
      <ILSize>4</ILSize>
      <Inlines />
    </FailedInline>
  </Inlines>
</Method>
</Methods>
</InlineForest>
