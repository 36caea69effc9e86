<?xml version="1.0"?>
<InlineForest>
<UnlistedMethods>jit</UnlistedMethods>
<Attribute Name="dotnet-mode">default</Attribute>
<Attribute Name="dotnet-version">10.0.12</Attribute>
<Attribute Name="id-scheme">dotnet-2</Attribute>
<Methods>
<Method>
  <Token>0600000a</Token>
  <Hash>09bea658</Hash>
  <InlineCount>0</InlineCount>
  <Name>Shop:Main():int</Name>
  <Id>26b7f00ace5a7709</Id>
  <ILSize>61</ILSize>
  <Variant>tier0</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>332</HotSize>
  <Inlines />
</Method>
<Method>
  <Token>06000003</Token>
  <Hash>5c4dd49c</Hash>
  <InlineCount>0</InlineCount>
  <Name>Plain:.ctor():this</Name>
  <Id>545c057ec1fc3c9d</Id>
  <ILSize>7</ILSize>
  <Variant>tier0</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>31</HotSize>
  <Inlines />
</Method>
<Method>
  <Token>06000005</Token>
  <Hash>6756e8f6</Hash>
  <InlineCount>0</InlineCount>
  <Name>Bulk:.ctor():this</Name>
  <Id>dd97678bb3f9675b</Id>
  <ILSize>7</ILSize>
  <Variant>tier0</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>31</HotSize>
  <Inlines />
</Method>
<Method>
  <Token>06000009</Token>
  <Hash>ad548dea</Hash>
  <InlineCount>0</InlineCount>
  <Name>Shop:Total(IPrice,int):int</Name>
  <Id>19e4c7df935344ab</Id>
  <ILSize>18</ILSize>
  <Variant>tier0</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>60</HotSize>
  <Inlines />
</Method>
<Method>
  <Token>06000004</Token>
  <Hash>b209c5c1</Hash>
  <InlineCount>0</InlineCount>
  <Name>Bulk:Of(int):int:this</Name>
  <Id>8a102ca232f0f732</Id>
  <ILSize>4</ILSize>
  <Variant>tier0</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>28</HotSize>
  <Inlines />
</Method>
<Method>
  <Token>06000007</Token>
  <Hash>a91e56da</Hash>
  <InlineCount>0</InlineCount>
  <Name>Shop:Gross(int):int</Name>
  <Id>6325309b8e54b11a</Id>
  <ILSize>9</ILSize>
  <Variant>tier0</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>31</HotSize>
  <Inlines />
</Method>
<Method>
  <Token>06000006</Token>
  <Hash>55d74ced</Hash>
  <InlineCount>0</InlineCount>
  <Name>Shop:Tax(int):int</Name>
  <Id>ea0b063e41559363</Id>
  <ILSize>4</ILSize>
  <Variant>tier0</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>30</HotSize>
  <Inlines />
</Method>
<Method>
  <Token>06000008</Token>
  <Hash>53a19442</Hash>
  <InlineCount>0</InlineCount>
  <Name>Shop:Round(int):int</Name>
  <Id>3e46311e551a0581</Id>
  <ILSize>5</ILSize>
  <Variant>tier0</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>25</HotSize>
  <Inlines />
</Method>
<Method>
  <Token>06000002</Token>
  <Hash>e4f9e8ab</Hash>
  <InlineCount>0</InlineCount>
  <Name>Plain:Of(int):int:this</Name>
  <Id>c58f1f8da2426a2d</Id>
  <ILSize>4</ILSize>
  <Variant>tier0</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>29</HotSize>
  <Inlines />
</Method>
<Method>
  <Token>06000009</Token>
  <Hash>ad548dea</Hash>
  <InlineCount>0</InlineCount>
  <Name>Shop:Total(IPrice,int):int</Name>
  <Id>19e4c7df935344ab</Id>
  <ILSize>18</ILSize>
  <Variant>tier0+instrumented</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>105</HotSize>
  <Inlines />
</Method>
<Method>
  <Token>06000007</Token>
  <Hash>a91e56da</Hash>
  <InlineCount>0</InlineCount>
  <Name>Shop:Gross(int):int</Name>
  <Id>6325309b8e54b11a</Id>
  <ILSize>9</ILSize>
  <Variant>tier0+instrumented</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>31</HotSize>
  <Inlines />
</Method>
<Method>
  <Token>06000006</Token>
  <Hash>55d74ced</Hash>
  <InlineCount>0</InlineCount>
  <Name>Shop:Tax(int):int</Name>
  <Id>ea0b063e41559363</Id>
  <ILSize>4</ILSize>
  <Variant>tier0+instrumented</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>30</HotSize>
  <Inlines />
</Method>
<Method>
  <Token>06000008</Token>
  <Hash>53a19442</Hash>
  <InlineCount>0</InlineCount>
  <Name>Shop:Round(int):int</Name>
  <Id>3e46311e551a0581</Id>
  <ILSize>5</ILSize>
  <Variant>tier0+instrumented</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>25</HotSize>
  <Inlines />
</Method>
<Method>
  <Token>06000002</Token>
  <Hash>e4f9e8ab</Hash>
  <InlineCount>0</InlineCount>
  <Name>Plain:Of(int):int:this</Name>
  <Id>c58f1f8da2426a2d</Id>
  <ILSize>4</ILSize>
  <Variant>tier0+instrumented</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>29</HotSize>
  <Inlines />
</Method>
<Method>
  <Token>06000009</Token>
  <Hash>ad548dea</Hash>
  <InlineCount>3</InlineCount>
  <Name>Shop:Total(IPrice,int):int</Name>
  <Id>19e4c7df935344ab</Id>
  <ILSize>18</ILSize>
  <Variant>tier1</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>68</HotSize>
  <Attribute Name="il-shape">3e6cd79fa4ed7488</Attribute>
  <Attribute Name="profile">v1:fda1e63c3f3ed529/19e4c7df935344ab,a2a317b01c31d98,2,2;b1,2,c0000000,1=20;c3,2,c0000000,20=f33feff6646e69d4*20/c58f1f8da2426a2d/6325309b8e54b11a/ea0b063e41559363@f33feff6646e69d4,5:Plain</Attribute>
  <Inlines>
    <Inline>
      <Token>06000002</Token>
      <Hash>e4f9e8ab</Hash>
      <Offset>2</Offset>
      <Reason>below ALWAYS_INLINE size</Reason>
      <Name>Plain:Of(int):int:this</Name>
      <Id>c58f1f8da2426a2d</Id>
      <ILSize>4</ILSize>
      <Devirtualized>True</Devirtualized>
      <Guarded>True</Guarded>
      <Attribute Name="likelihood">100</Attribute>
      <Inlines />
    </Inline>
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
  <Token>06000007</Token>
  <Hash>a91e56da</Hash>
  <InlineCount>1</InlineCount>
  <Name>Shop:Gross(int):int</Name>
  <Id>6325309b8e54b11a</Id>
  <ILSize>9</ILSize>
  <Variant>tier1</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>21</HotSize>
  <Attribute Name="il-shape">71bc5ce34b373901</Attribute>
  <Attribute Name="profile">v1:7b7c6c8e793b78f0/6325309b8e54b11a/ea0b063e41559363</Attribute>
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
</Method>
<Method>
  <Token>06000006</Token>
  <Hash>55d74ced</Hash>
  <InlineCount>0</InlineCount>
  <Name>Shop:Tax(int):int</Name>
  <Id>ea0b063e41559363</Id>
  <ILSize>4</ILSize>
  <Variant>tier1</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>19</HotSize>
  <Attribute Name="il-shape">72d55d31d9e1f8ce</Attribute>
  <Attribute Name="profile">v1:246e90ad5a23d065/ea0b063e41559363</Attribute>
  <Inlines />
</Method>
<Method>
  <Token>06000008</Token>
  <Hash>53a19442</Hash>
  <InlineCount>0</InlineCount>
  <Name>Shop:Round(int):int</Name>
  <Id>3e46311e551a0581</Id>
  <ILSize>5</ILSize>
  <Variant>tier1</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>6</HotSize>
  <Attribute Name="il-shape">20945cd5791ad995</Attribute>
  <Attribute Name="profile">v1:9f00ffd193661f1c/3e46311e551a0581</Attribute>
  <Inlines />
</Method>
<Method>
  <Token>06000002</Token>
  <Hash>e4f9e8ab</Hash>
  <InlineCount>0</InlineCount>
  <Name>Plain:Of(int):int:this</Name>
  <Id>c58f1f8da2426a2d</Id>
  <ILSize>4</ILSize>
  <Variant>tier1</Variant>
  <Attribute Name="assembly">shop</Attribute>
  <HotSize>4</HotSize>
  <Attribute Name="il-shape">27d9b33accf73940</Attribute>
  <Attribute Name="profile">v1:951ae074459623e9/c58f1f8da2426a2d</Attribute>
  <Inlines />
</Method>
<Method>
  <Token>06003d1c</Token>
  <Hash>a975f691</Hash>
  <InlineCount>0</InlineCount>
  <Name>System.Threading.Thread:GetThreadStaticsBase():ptr</Name>
  <Id>a7f132c3102c2cc5</Id>
  <ILSize>18</ILSize>
  <Variant>tier0</Variant>
  <Attribute Name="assembly">System.Private.CoreLib</Attribute>
  <HotSize>24</HotSize>
  <Inlines />
</Method>
</Methods>
</InlineForest>
