/* Choosing a method by its token, in a pattern and in a script's rules. */
#include "policy_host.h"

static void expect_patterns(inlay_method method, bool expected, const char *const *patterns)
{
    for (; *patterns; patterns++)
        cr_expect_eq(inlay_token_matches(method, *patterns), expected, "%x against '%s'", method.token,
                     *patterns);
}

#define MATCHES(method, ...) expect_patterns(method, true, (const char *[]){__VA_ARGS__, NULL})
#define MISSES(method, ...) expect_patterns(method, false, (const char *[]){__VA_ARGS__, NULL})

static const inlay_method hashed = {.token = 0x0600001a, .hash = 0xf793b2d0};
static const inlay_method unhashed = {.token = 0x0600001a};

Test(token, is_eight_hex_digits_or_has_a_prefix_or_is_decimal)
{
    MATCHES(hashed, "0600001a", "0600001A", "0x600001a", "0X000600001A", "100663322");
    MISSES(hashed, "0600001b", "600001a", "00600001a", "100663323", "0x10600001a", "4395630618");
    MISSES(hashed, "", ":", "0x", "*", "0600001?", " 0600001a", "0600001a ", "+100663322", "0600001a()");
}

Test(token, a_short_name_is_not_taken_for_one)
{
    MISSES((inlay_method){.token = 0xadd}, "Add", "2781");
    MATCHES((inlay_method){.token = 0x10000000}, "10000000");
    MISSES((inlay_method){.token = 10000000}, "10000000");
}

Test(token, a_method_without_one_matches_nothing)
{
    MISSES((inlay_method){.hash = 0xf793b2d0}, "00000000", "0x0", "00000000:f793b2d0", "");
}

Test(token, a_hash_is_in_the_same_radix_and_must_agree_where_both_are_known)
{
    MATCHES(hashed, "0600001a:f793b2d0", "0x600001a:0xF793B2D0", "100663322:4153651920", "0600001a:0");
    MISSES(hashed, "0600001a:f793b2d1", "0600001b:f793b2d0", "100663322:f793b2d0", "0600001a:4153651920");
    MATCHES(unhashed, "0600001a:f793b2d0", "0600001a:1");
    MISSES(unhashed, "0600001a:", "0600001a:Main", "0600001a:1:2", "0600001a:100000000");
}

static void start_with_rules(struct host *host, const char *rules)
{
    struct buffer script = {0};
    inl_buffer_printf(&script, "rules: [%s]", rules);
    host_start(host, inl_buffer_string(&script));
    inl_buffer_free(&script);
}

/* The number of the rule that decides the call, or -1. */
static int deciding_rule(struct host *host, inlay_call call)
{
    inlay_outcome outcome = inlay_attempt_preview(&host->compilation, NULL, &call);
    return outcome.source == INLAY_BY_RULE ? (int)outcome.rule : -1;
}

Test(token_rules, choose_the_callee_and_the_root)
{
    struct host host = {.policy.name = host_name};
    start_with_rules(&host, "{callee: '00000002'}, {callee: '0x3', root: '00000001'},"
                            "{callee: '0x4', root: '00000002'}, {callee: '0x5', offset: 51},"
                            "{callee: '0x6', offset: 60}");
    static const int expected[] = {[2] = 0, [3] = 1, [4] = -1, [5] = -1, [6] = 4, [7] = -1};
    for (uint32_t token = 2; token <= 7; token++)
        cr_expect_eq(deciding_rule(&host, host_call(token)), expected[token], "token %u", token);
    host_stop(&host);
}

Test(token_rules, match_nothing_without_the_name_callback_like_any_rule)
{
    struct host host = {0};
    start_with_rules(&host, "{callee: '0x2'}");
    cr_expect_eq(deciding_rule(&host, host_call(2)), -1);
    host_stop(&host);
}

Test(token_rules, mix_with_names_and_the_last_match_wins)
{
    struct host host = {.policy.name = host_name};
    start_with_rules(&host, "{callee: '0x2'}, {callee: 'M?', root: '0x1'}, {callee: '0x3', root: M1}");
    cr_expect_eq(deciding_rule(&host, host_call(2)), 1);
    cr_expect_eq(deciding_rule(&host, host_call(3)), 2);
    host_stop(&host);
}

Test(token_rules, ask_for_a_signature_only_to_check_a_missing_hash)
{
    char rules[128];
    snprintf(rules, sizeof rules, "{callee: '0x2:%x'}", inlay_name_hash("Demo.App:M2(int):int"));
    struct host host = {.policy.name = host_name};
    start_with_rules(&host, rules);
    inlay_call call = host_call(2);
    cr_expect_eq(deciding_rule(&host, call), 0);
    host_expect_events(&host, "signature 2\n");

    cr_expect_eq(deciding_rule(&host, host_call(3)), -1);
    host_expect_events(&host, "name 3\n");

    call.method.hash = inlay_name_hash("Demo.App:M2(int):int");
    cr_expect_eq(deciding_rule(&host, call), 0);
    host_expect_events(&host, "");
    host_stop(&host);
}

Test(token_rules, tell_apart_methods_of_two_assemblies_that_share_a_token)
{
    struct host host = {.policy.name = host_name};
    start_with_rules(&host, "{callee: '0x2:abc'}");
    inlay_call call = host_call(2);
    cr_expect_eq(deciding_rule(&host, call), -1);
    call.method.hash = 0xabc;
    cr_expect_eq(deciding_rule(&host, call), 0);
    host_stop(&host);
}
