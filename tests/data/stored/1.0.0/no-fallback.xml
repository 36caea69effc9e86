<?xml version="1.0"?>
<InlineForest>
<Rules>
  <Rule>
    <Callee>Shop:Tax</Callee>
    <Verdict>noinline</Verdict>
  </Rule>
</Rules>
<Methods>
<Method>
  <Hash>0x09bea658</Hash>
  <InlineCount>0</InlineCount>
  <Name>Shop:Main():int</Name>
  <Inlines />
</Method>
</Methods>
</InlineForest>
