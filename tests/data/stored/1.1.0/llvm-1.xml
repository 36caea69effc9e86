<?xml version="1.0"?>
<InlineForest>
<UnlistedMethods>jit</UnlistedMethods>
<Attribute Name="host">llvm</Attribute>
<Attribute Name="id-scheme">llvm-1</Attribute>
<Methods>
<Method>
  <Hash>0x0a46b17f</Hash>
  <InlineCount>1</InlineCount>
  <Name>gross</Name>
  <Id>aaa952c80e647223</Id>
  <Attribute Name="assembly">shop.c</Attribute>
  <Inlines>
    <Inline>
      <Hash>0x0b8761e8</Hash>
      <Offset>1</Offset>
      <Reason>cost below threshold</Reason>
      <Name>tax</Name>
      <Id>6c0fcc6c86844577</Id>
      <Inlines />
    </Inline>
  </Inlines>
</Method>
<Method>
  <Hash>0x0aecc907</Hash>
  <InlineCount>1</InlineCount>
  <Name>total</Name>
  <Id>8a84172c94216437</Id>
  <Attribute Name="assembly">shop.c</Attribute>
  <Inlines>
    <Inline>
      <Hash>0x0a46b17f</Hash>
      <Offset>1</Offset>
      <Reason>cost below threshold</Reason>
      <Name>gross</Name>
      <Id>ec0f4037da4cfe27</Id>
      <Inlines />
    </Inline>
    <FailedInline>
      <Offset>2</Offset>
      <Reason>noinline function attribute</Reason>
      <Name>round_down</Name>
      <Id>06ceb40be81f41c5</Id>
      <Inlines />
    </FailedInline>
  </Inlines>
</Method>
</Methods>
</InlineForest>
