<?xml version="1.0"?>
<InlineForest>
<Rules>
  <Rule>
    <Callee>Shop:Tax</Callee>
    <Verdict>noinline</Verdict>
  </Rule>
</Rules>
<Methods>
</Methods>
</InlineForest>
