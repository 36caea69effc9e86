<?xml version="1.0"?>
<InlineForest>
<UnlistedMethods>jit</UnlistedMethods>
<UnlistedCalls>legacy</UnlistedCalls>
<DataSchema>Method,Version</DataSchema>
<Attribute Name="id-scheme">example-1</Attribute>
<Attribute Name="key &lt;&amp;&quot;&gt; \xff"></Attribute>
<Policy>ExtendedDefaultPolicy</Policy>
<Rules>
  <Rule>
    <Callee>Log:*</Callee>
    <Verdict>noinline</Verdict>
  </Rule>
  <Rule>
    <Callee>Cart:Total(int)</Callee>
    <Root>App:M??n</Root>
    <Offset>12</Offset>
    <Verdict>inline</Verdict>
  </Rule>
  <Rule>
    <Callee>*</Callee>
    <Offset>4294967295</Offset>
    <Verdict>noinline</Verdict>
  </Rule>
</Rules>
<Methods>
<Method>
  <Token>06000001</Token>
  <Hash>f793b2d0</Hash>
  <InlineCount>6</InlineCount>
  <Reason>hot</Reason>
  <Name>Demo.App:Main():int</Name>
  <Id>fedcba9876543210</Id>
  <ILSize>70</ILSize>
  <UnlistedCalls>noinline</UnlistedCalls>
  <Variant>tier1+instrumented+osr@42</Variant>
  <CallCount>3</CallCount>
  <ColdSize>8</ColdSize>
  <HotSize>96</HotSize>
  <JitTime>410</JitTime>
  <Attribute Name="policy">ReplayPolicy</Attribute>
  <PrejitDecision>will not inline</PrejitDecision>
  <PrejitObservation>too many il bytes</PrejitObservation>
  <SizeEstimate>88</SizeEstimate>
  <TimeEstimate>200</TimeEstimate>
  <Inlines>
    <Inline>
      <Hash>0x98e01476</Hash>
      <Offset>0</Offset>
      <Name>Demo.App:Add(int,int):int</Name>
      <Inlines />
    </Inline>
    <Inline>
      <Hash>0x98e01476</Hash>
      <Offset>12</Offset>
      <Name>Demo.App:Add(int,int):int</Name>
      <CollectData>1</CollectData>
      <UnlistedCalls>jit</UnlistedCalls>
      <Data>06000001,2</Data>
      <Inlines />
    </Inline>
    <Inline>
      <Token>06000003</Token>
      <Hash>d48cf4e1</Hash>
      <Offset>24</Offset>
      <Reason>profitable inline</Reason>
      <Name>Demo.Box`1[int]:Get():int:this</Name>
      <Id>0000000000000003</Id>
      <ILSize>15</ILSize>
      <Devirtualized>True</Devirtualized>
      <Guarded>True</Guarded>
      <Unboxed>True</Unboxed>
      <UnlistedCalls>inline</UnlistedCalls>
      <DefaultPolicy m_Multiplier="4.30" />
      <Attribute Name="mode">no</Attribute>
      <Inlines>
        <Inline>
          <Token>06000004</Token>
          <Offset>1</Offset>
          <Name>Demo.App:&lt;Main&gt;g__Twice|0_0(int):int</Name>
          <ForceInline>True</ForceInline>
          <Inlines />
        </Inline>
        <FailedInline>
          <Hash>0xd8e77170</Hash>
          <Offset>9</Offset>
          <Reason>too many il bytes</Reason>
          <Name>Demo.App:Fail()</Name>
          <UnlistedCalls>jit</UnlistedCalls>
          <Inlines />
        </FailedInline>
      </Inlines>
    </Inline>
    <FailedInline>
      <Token>00000000</Token>
      <Offset>24</Offset>
      <Reason>target not direct</Reason>
      <Inlines />
    </FailedInline>
    <Inline>
      <Hash>0xc39b1799</Hash>
      <Offset>4294967295</Offset>
      <Name>Demo.App:Zero():int</Name>
      <Inlines />
    </Inline>
    <Inline>
      <Name>Démo:😀 ]]&gt; &amp; &quot;it's&quot; \x0a\xe2\x82 \x5cx41\x20</Name>
      <Id>0000000000000007</Id>
      <Inlines />
    </Inline>
  </Inlines>
</Method>
<Method>
  <Hash>0xf793b2d0</Hash>
  <InlineCount>0</InlineCount>
  <Name>Demo.App:Main():int</Name>
  <Variant>tier0</Variant>
  <Inlines />
</Method>
<Method>
  <Hash>0xf24fc3f6</Hash>
  <InlineCount>0</InlineCount>
  <Name>Demo.App:Idle()</Name>
  <UnlistedCalls>jit</UnlistedCalls>
  <Variant>untiered</Variant>
  <Inlines />
</Method>
<Method>
  <Token>0x12345678</Token>
  <Hash>0x00000010</Hash>
  <InlineCount>0</InlineCount>
  <Variant>prejit</Variant>
  <Inlines />
</Method>
<Method>
  <Token>00000000</Token>
  <InlineCount>1</InlineCount>
  <Name>no</Name>
  <Inlines>
    <Inline>
      <Token>06000002</Token>
      <Offset>5</Offset>
      <Inlines />
    </Inline>
  </Inlines>
</Method>
<Method>
  <Token>06000009</Token>
  <InlineCount>17</InlineCount>
  <Variant>0x40</Variant>
  <Inlines>
    <Inline>
      <Token>06000002</Token>
      <Offset>16</Offset>
      <Inlines />
    </Inline>
    <Inline>
      <Token>06000002</Token>
      <Offset>32</Offset>
      <Inlines />
    </Inline>
    <Inline>
      <Token>06000002</Token>
      <Offset>48</Offset>
      <Inlines />
    </Inline>
    <Inline>
      <Token>06000002</Token>
      <Offset>64</Offset>
      <Inlines />
    </Inline>
    <Inline>
      <Token>06000002</Token>
      <Offset>80</Offset>
      <Inlines />
    </Inline>
    <Inline>
      <Token>06000002</Token>
      <Offset>96</Offset>
      <Inlines />
    </Inline>
    <Inline>
      <Token>06000002</Token>
      <Offset>112</Offset>
      <Inlines />
    </Inline>
    <Inline>
      <Token>06000002</Token>
      <Offset>128</Offset>
      <Inlines />
    </Inline>
    <Inline>
      <Token>06000002</Token>
      <Offset>144</Offset>
      <Inlines />
    </Inline>
    <Inline>
      <Token>06000002</Token>
      <Offset>160</Offset>
      <Inlines />
    </Inline>
    <Inline>
      <Token>06000002</Token>
      <Offset>176</Offset>
      <Inlines />
    </Inline>
    <Inline>
      <Token>06000002</Token>
      <Offset>192</Offset>
      <Inlines />
    </Inline>
    <Inline>
      <Token>06000002</Token>
      <Offset>208</Offset>
      <Inlines />
    </Inline>
    <Inline>
      <Token>06000002</Token>
      <Offset>224</Offset>
      <Inlines />
    </Inline>
    <Inline>
      <Token>06000002</Token>
      <Offset>240</Offset>
      <Inlines />
    </Inline>
    <Inline>
      <Token>06000002</Token>
      <Offset>256</Offset>
      <Inlines />
    </Inline>
    <Inline>
      <Token>06000002</Token>
      <Offset>272</Offset>
      <Inlines />
    </Inline>
  </Inlines>
</Method>
</Methods>
</InlineForest>
