<?xml version="1.0"?>
<InlineForest>
<UnlistedMethods>jit</UnlistedMethods>
<Attribute Name="dotnet-mode">default</Attribute>
<Attribute Name="dotnet-version">10.0.12</Attribute>
<Attribute Name="id-scheme">dotnet-1</Attribute>
<Methods>
<Method>
  <Token>0600000a</Token>
  <Hash>09bea658</Hash>
  <InlineCount>4</InlineCount>
  <Name>Shop:Main():int</Name>
  <Id>26b7f00ace5a7709</Id>
  <ILSize>61</ILSize>
  <Variant>untiered</Variant>
  <HotSize>132</HotSize>
  <Inlines>
    <Inline>
      <Token>06000003</Token>
      <Hash>5c4dd49c</Hash>
      <Offset>0</Offset>
      <Reason>below ALWAYS_INLINE size</Reason>
      <Name>Plain:.ctor():this</Name>
      <Id>545c057ec1fc3c9d</Id>
      <ILSize>7</ILSize>
      <Inlines>
        <Inline>
          <Token>060005fb</Token>
          <Hash>aefc0dd8</Hash>
          <Offset>1</Offset>
          <Reason>below ALWAYS_INLINE size</Reason>
          <Name>System.Object:.ctor():this</Name>
          <Id>f79c3ade8fe9ce1f</Id>
          <ILSize>1</ILSize>
          <Inlines />
        </Inline>
      </Inlines>
    </Inline>
    <Inline>
      <Token>06000005</Token>
      <Hash>6756e8f6</Hash>
      <Offset>6</Offset>
      <Reason>below ALWAYS_INLINE size</Reason>
      <Name>Bulk:.ctor():this</Name>
      <Id>dd97678bb3f9675b</Id>
      <ILSize>7</ILSize>
      <Inlines>
        <Inline>
          <Token>060005fb</Token>
          <Hash>aefc0dd8</Hash>
          <Offset>1</Offset>
          <Reason>below ALWAYS_INLINE size</Reason>
          <Name>System.Object:.ctor():this</Name>
          <Id>f79c3ade8fe9ce1f</Id>
          <ILSize>1</ILSize>
          <Inlines />
        </Inline>
      </Inlines>
    </Inline>
    <FailedInline>
      <Token>06000009</Token>
      <Offset>28</Offset>
      <Reason>noinline per IL/cached result</Reason>
      <Name>Shop:Total</Name>
      <Id>19e4c7df935344ab</Id>
      <Inlines />
    </FailedInline>
    <FailedInline>
      <Token>06003d36</Token>
      <Offset>45</Offset>
      <Reason>noinline per IL/cached result</Reason>
      <Name>System.Threading.Thread:Sleep</Name>
      <Id>9044d02bc83416df</Id>
      <Inlines />
    </FailedInline>
  </Inlines>
</Method>
<Method>
  <Token>06000009</Token>
  <Hash>ad548dea</Hash>
  <InlineCount>2</InlineCount>
  <Name>Shop:Total(IPrice,int):int</Name>
  <Id>19e4c7df935344ab</Id>
  <ILSize>18</ILSize>
  <Variant>untiered</Variant>
  <HotSize>48</HotSize>
  <Inlines>
    <FailedInline>
      <Token>06000001</Token>
      <Offset>2</Offset>
      <Reason>target not direct</Reason>
      <Name>IPrice:Of</Name>
      <Id>13bd3b9586326f5d</Id>
      <Inlines />
    </FailedInline>
    <Inline>
      <Token>06000007</Token>
      <Hash>a91e56da</Hash>
      <Offset>7</Offset>
      <Reason>below ALWAYS_INLINE size</Reason>
      <Name>Shop:Gross(int):int</Name>
      <Id>6325309b8e54b11a</Id>
      <ILSize>9</ILSize>
      <Inlines>
        <Inline>
          <Token>06000006</Token>
          <Hash>55d74ced</Hash>
          <Offset>2</Offset>
          <Reason>below ALWAYS_INLINE size</Reason>
          <Name>Shop:Tax(int):int</Name>
          <Id>ea0b063e41559363</Id>
          <ILSize>4</ILSize>
          <Inlines />
        </Inline>
      </Inlines>
    </Inline>
    <FailedInline>
      <Token>06000008</Token>
      <Offset>12</Offset>
      <Reason>noinline per IL/cached result</Reason>
      <Name>Shop:Round</Name>
      <Id>3e46311e551a0581</Id>
      <Inlines />
    </FailedInline>
  </Inlines>
</Method>
<Method>
  <Token>06000004</Token>
  <Hash>b209c5c1</Hash>
  <InlineCount>0</InlineCount>
  <Name>Bulk:Of(int):int:this</Name>
  <Id>8a102ca232f0f732</Id>
  <ILSize>4</ILSize>
  <Variant>untiered</Variant>
  <HotSize>4</HotSize>
  <Inlines />
</Method>
<Method>
  <Token>06000008</Token>
  <Hash>53a19442</Hash>
  <InlineCount>0</InlineCount>
  <Name>Shop:Round(int):int</Name>
  <Id>3e46311e551a0581</Id>
  <ILSize>5</ILSize>
  <Variant>untiered</Variant>
  <HotSize>6</HotSize>
  <Inlines />
</Method>
<Method>
  <Token>06000002</Token>
  <Hash>e4f9e8ab</Hash>
  <InlineCount>0</InlineCount>
  <Name>Plain:Of(int):int:this</Name>
  <Id>c58f1f8da2426a2d</Id>
  <ILSize>4</ILSize>
  <Variant>untiered</Variant>
  <HotSize>4</HotSize>
  <Inlines />
</Method>
<Method>
  <Token>06003d1c</Token>
  <Hash>a975f691</Hash>
  <InlineCount>0</InlineCount>
  <Name>System.Threading.Thread:GetThreadStaticsBase():ptr</Name>
  <Id>a7f132c3102c2cc5</Id>
  <ILSize>18</ILSize>
  <Variant>untiered</Variant>
  <HotSize>36</HotSize>
  <Inlines />
</Method>
</Methods>
</InlineForest>
