/* Logs of the runtime's inlining events, in each dialect. */
#include "forms.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#define NOT_REPLAYED "not replayed"

/* Nodes of an outline. */
#define ROOT(name) name " 0:0 flags=80\n"
#define INLINED(name) " " name " 0:0 @-1 flags=80\n"
#define FAILED(name, reason) " " name " 0:0 @-1 flags=81 (" reason ")\n"

#define HEADER "MethodBeginCompiled,Inliner,Inlinee,FailureReason\n"
#define EVENT(root, inliner, inlinee)                                                                        \
    "MethodBeingCompiledName=\"" root "\" InlinerName=\"" inliner "\" InlineeName=\"" inlinee "\""
#define SUCCESS(root, inliner, inlinee) EVENT(root, inliner, inlinee) "\n"
#define FAILURE(root, inliner, inlinee, reason) EVENT(root, inliner, inlinee) " FailReason=\"" reason "\"\n"

/* An outline has no line end after its last node. */
static void expect_lines(const char *text, uint64_t flags, const char *lines, const char *const *warnings)
{
    struct buffer outline = {0};
    inl_buffer_printf(&outline, PRINTOUT_OUTLINE "\n%s", lines);
    outline.size--;
    forms_expect(text, flags, inl_buffer_string(&outline), warnings);
    inl_buffer_free(&outline);
}

static void expect_log(const char *text, const char *outline)
{
    expect_lines(text, 0, outline, WARNINGS(NOT_REPLAYED));
}

Test(event_log, names_are_spelt_as_the_jit_does)
{
#define EXPECT_NAME(logged, spelt) expect_log("Inliner: R\nInlinee: " logged "\n", ROOT("R") INLINED(spelt))
    EXPECT_NAME("N.A.B - instance bool  (value class N.S,class N.C&)", "N.A:B(N.S,N.C&):bool:this");
    EXPECT_NAME("N.A..ctor - instance void  ()", "N.A:.ctor():this");
    EXPECT_NAME("N.A`1[N.K].N.I<N.T>.Get - generic !!0  ()", "N.A`1[N.K]:N.I<N.T>.Get():!!0");
    EXPECT_NAME("N.A+<>c.<N.I.Get>b__0", "N.A+<>c:<N.I.Get>b__0");
    EXPECT_NAME("A.B - method void *(int32)  (int32)", "A:B(int32):method void *(int32)");
    EXPECT_NAME("dynamicClass.Stub - void  ()", "(dynamicClass):Stub()");
    expect_log("Inliner: R\nInlinee: <null>.<null> - <null>\n", ROOT("R") INLINED("-"));
}

Test(event_log, a_reason_of_a_tail_call_is_not_that_of_an_inline)
{
    expect_log("Inliner: R\n\nInlinee: A\n---\nCaller: R\nCallee: B\nFail Reason: tail\n"
               "Inliner: R\nInlinee: C\n\nFail Reason: big",
               ROOT("R") INLINED("A") FAILED("C", "big"));
    expect_log("MethodBeingCompiledNamespace=\"N\" CallerNamespace=\"N\" FailReason=\"tail\"\n" SUCCESS(
                   "R", "R", "A"),
               ROOT("R") INLINED("A"));
}

Test(event_log, fields_are_read_however_they_are_quoted)
{
    static const char *const logs[] = {
        "> InlinerName=\"R\" InlineeNamespace=\"\" InlineeName=\"<A>\" **FailReason=\"big\"**\n",
        ("Failed,1.5,\"InlinerName=\"\"R\"\" InlineeNamespace=\"\"\"\" InlineeName=\"\"<A>\"\" "
         "FailReason=\"\"big\"\"\"\n"),
        "<Event InlinerName=\"R\" InlineeName=\"&lt;A&gt;\" FailReason=\"big\" InlineeNamespace=\"\"/>\n",
        "{ InlinerName = \"R\", InlineeNamespace = \"\", InlineeName = \"<A>\", FailReason = \"big\" }\n",
    };
    for (size_t i = 0; i < sizeof logs / sizeof *logs; i++)
        expect_log(logs[i], ROOT("R") FAILED("<A>", "big"));
}

Test(event_log, a_table_is_read_however_it_was_saved)
{
    static const char *const tables[] = {
        HEADER "N.R,N.R,N.A,<success>\nN.R,N.A,\"N.B[x,y].C\",big\n",
        "sep=;\nMy export\n\nMethodBeingCompiled; Inliner; Inlinee; FailureReason;\n"
        "N.R; N.R; N.A; <success>;\n;;;;\nN.R; N.A; N.B[x,y].C; big;",
        "#\t\"FAILUREREASON\"\tINLINEE\tinliner\tMethodBeginCompiled\r"
        "1\t\"<success>\"\tN.A\tN.R\tN.R\r2\tbig\tN.B[x,y].C\tN.A\tN.R\r",
        "```\nMethod Being Compiled,Inliner,Inlinee,failure_reason\n"
        "N.R,N.R,N.A,<success>\nN.R,N.A,\"N.B[x,y].C\",big\n```\nThanks.\n",
        HEADER "N.R,N.R,N.A,<success>\n" HEADER "N.R,N.A,\"N.B[x,y].C\",big\n",
    };
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        expect_log(tables[i], ROOT("N:R") INLINED("N:A") " " FAILED("N.B[x,y]:C", "big"));
}

Test(event_log, a_refusal_belongs_to_the_next_inline_of_its_inliner)
{
    expect_log(FAILURE("R", "A", "X", "first") SUCCESS("S", "S", "A") SUCCESS("R", "R", "A")
                   FAILURE("R", "A", "Y", "second") FAILURE("R", "A", "Z", "third") SUCCESS("R", "R", "A")
                       SUCCESS("R", "A", "B") SUCCESS("R", "R", "R") SUCCESS("R", "R", "C"),
               ROOT("R") INLINED("A") " " FAILED("X", "first")
                   INLINED("A") " " FAILED("Y", "second") " " FAILED("Z", "third") " " INLINED("B")
                       INLINED("R") INLINED("C") ROOT("S") INLINED("A"));
}

Test(event_log, a_table_may_be_sorted_by_any_column)
{
    static const char *const rows[] = {"R,R,A,<success>\n", "R,A,B,<success>\n", "R,B,C,big\n"};
    for (size_t first = 0; first < 3; first++) {
        for (size_t step = 1; step < 3; step++) {
            char table[200];
            snprintf(table, sizeof table, HEADER "%s%s%s", rows[first], rows[(first + step) % 3],
                     rows[(first + 2 * step) % 3]);
            expect_log(table, ROOT("R") INLINED("A") " " INLINED("B") "  " FAILED("C", "big"));
        }
    }
    expect_log("Count," HEADER "1,234,567,R,R,A,<success>\n\"1,000\",R,R,B,big\n12,R,R,C,big\n",
               ROOT("R") INLINED("A") FAILED("B", "big") FAILED("C", "big"));
}

Test(event_log, the_events_view_is_read_in_the_order_of_time)
{
#define REST(inliner, inlinee, more)                                                                         \
    "\"ThreadID=\"\"4,120\"\" MethodBeingCompiledName=\"\"R\"\" InlinerName=\"\"" inliner                    \
    "\"\" InlineeName=\"\"" inlinee "\"\"" more "\"\n"
    static const char *const tables[] = {
        "Event Name,Time MSec,Process Name,Rest\n"
        "InliningFailed,\"1,000.25\",app," REST(
            "A", "X",
            " FailReason=\"\"big\"\"") "InliningSucceeded,1,000.5,app," REST("R", "A",
                                                                             "") "InliningSucceeded,999.750,"
                                                                                 "app," REST("R", "A", ""),
        "Event Name;TIME MSEC;MethodBeingCompiledName;InlinerName;INLINEE NAME;FailReason\n"
        "InliningFailed;1.000,25;R;A;X;big\nInliningSucceeded;1000,5;R;R;A;\nTailCallFailed;7;R;;;tail\n"
        "InliningSucceeded;999,75;R;R;A;\n",
        "Event Name,Time MSec,InlineeName,InlinerName,MethodBeingCompiledName,FailReason\n"
        "InliningSucceeded,1.0005E+03,A,R,R,\nInliningSucceeded,2,A,R,R,\nInliningFailed,1,000.250,X,A,R,"
        "big\n",
    };
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        expect_log(tables[i], ROOT("R") INLINED("A") INLINED("A") " " FAILED("X", "big"));
    forms_expect_error("Event Name,InlinerName,InlineeName\nInliningFailed,R,A\n", INLAY_ERROR_FORMAT,
                       "in:2:1: this event has no whole FailReason");
}

Test(event_log, an_explicit_implementation_stays_in_its_class)
{
    EXPECT_NAME("N.A.System.IDisposable.Dispose - instance void  ()",
                "N.A:System.IDisposable.Dispose():this");
    EXPECT_NAME("N.A.N.M.IList<N.T>.Get", "N.A:N.M.IList<N.T>.Get");
    EXPECT_NAME("N.A+<B>d__1.M.Shape.Get", "N.A+<B>d__1:M.Shape.Get");
    EXPECT_NAME("System.Collections.IList.Add", "System.Collections.IList:Add");
    EXPECT_NAME("N.System.Clock.Now", "N.System.Clock:Now");
    expect_log(HEADER "R,R,Cart.IPriced.Total,big\nR,R,Cart.Add,big\nR,R,Shop.IPriced.Total,big\n",
               ROOT("R") FAILED("Cart:IPriced.Total", "big") FAILED("Cart:Add", "big")
                   FAILED("Shop.IPriced:Total", "big"));
}

Test(event_log, a_call_in_an_unseen_inliner_is_kept)
{
    expect_lines(FAILURE("R", "R", "X", "big") FAILURE("R", "A", "Y", "big") FAILURE("R", "B", "Z", "big"), 0,
                 ROOT("R") FAILED("X", "big") FAILED("Y", "big") FAILED("Z", "big"),
                 WARNINGS(NOT_REPLAYED, "in:2:1: the log has no inline of this call's inliner"));
}

Test(event_log, a_damaged_event_is_an_error_or_is_dropped)
{
    static const struct {
        const char *log, *message;
    } cases[] = {
        {SUCCESS("R", "R", "A") "InlinerName=\"R\" InlineeName=\"B\n",
         "in:2:1: this event has no whole InlineeName"},
        {SUCCESS("R", "R", "A") "InlineeName=\"B\"\n", "in:2:1: this event has no whole InlinerName"},
        {SUCCESS("R", "R", "A") EVENT("R", "R", "B") " FailAlways=\"True\"\n",
         "in:2:1: this event has no whole FailReason"},
        {SUCCESS("R", "R", "A") EVENT("R", "R", "B") " InlineeNameSignature=\"void\n",
         "in:2:1: this event has no whole InlineeNameSignature"},
        {"MethodBeginCompiled,Inliner,Inlinee\nR,R,B\n" HEADER "R,R,A,<success>\n",
         "in:1:1: the table has no column FailureReason"},
        {HEADER "R,R,B\nR,R,A,<success>\n", "in:2:1: a row needs"},
        {HEADER "R,R,B[x,y].C,big\nR,R,A,<success>\n", "in:2:1: this row has more cells"},
        {HEADER "R,R,\"B,big\nR,R,A,<success>\n", "in:2:1: a quote is not closed"},
        {"Inliner: S\nInliner: R\nInlinee: A\n", "in:1:1: no 'Inlinee:' line follows"},
        {"Inliner: R\nInlinee: A\nInlinee: B\n", "in:3:1: no whole 'Inliner:' line"},
        {"Inliner: R\nInlinee: B - void  (int32,\nint32)\nFail Reason: big\nInliner: R\nInlinee: A\n",
         "in:2:1: the signature is not closed"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        forms_expect_error(cases[i].log, INLAY_ERROR_FORMAT, cases[i].message);
        expect_lines(cases[i].log, INLAY_LENIENT, ROOT("R") INLINED("A"),
                     WARNINGS(cases[i].message, NOT_REPLAYED));
    }
}

Test(event_log, an_event_that_is_cut_off_at_the_end_is_dropped)
{
    static const char *const logs[] = {SUCCESS("R", "R", "A") "InlinerName=\"R\" Inli",
                                       HEADER "R,R,A,<success>\nR,R", "Inliner: R\nInlinee: A\nInliner: R\n"};
    for (size_t i = 0; i < sizeof logs / sizeof *logs; i++)
        expect_lines(logs[i], 0, ROOT("R") INLINED("A"), WARNINGS("dropping the event", NOT_REPLAYED));
}
