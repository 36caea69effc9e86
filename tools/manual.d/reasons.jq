# docs/reference/reasons.md, from the output of `inlay explain --json`.

def row: "| " + join(" | ") + " |";

def table:
    if .[0].cure == null then
        "| reason | meaning |\n|---|---|",
        (.[] | ["`\(.reason)`", .meaning] | row)
    else
        "| reason | meaning | does a force help? | cure |\n|---|---|---|---|",
        (.[] | ["`\(.reason)`", .meaning, .force_helps, .cure] | row)
    end;

"# The JIT's reasons

<!-- `tools/dev docs` writes this page from `inlay explain`. Edit tools/inlay/dialects/dotnet/ instead. -->

These are the reasons that [the supported versions of .NET](limits.md) give for inlining a call or refusing it, and the few that inlay adds.
`inlay explain REASON` prints one of them. The *root* is the method being compiled. A *force* is
`inlay replay --inline CALLEE`, or `[MethodImpl(MethodImplOptions.AggressiveInlining)]` on the callee.",

(.reasons | . as $all | group_by(.kind as $kind | $all | map(.kind) | index($kind))[]
    | "\n## \(.[0].heading)\n", table)
