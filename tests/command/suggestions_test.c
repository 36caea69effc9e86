/* "Did you mean". */
#include <criterion/criterion.h>

#include "base/memory.h"
#include "model/names/suggestions.h"

Test(suggestions, give_the_closest_patterns_that_match)
{
    LOCAL_STRINGS(strings);
    const char *items[] = {
        "Shop.Cart:Total(int):long:this",
        "Shop.Cart:Total(long):long:this",
        "Shop.Cart:.ctor():this",
        "Shop.Cart:<Total>g__Round|1_0(long):long",
        "Shop.Order:Total():long:this",
        "Shop.Cursor`1[int]:get_Current():int:this",
        "Shop.Cursor`1[int]:System.IDisposable.Dispose():this",
        "(dynamicClass):lambda_method1(int)",
        "void std::vector<int, std::allocator<int>>::push_back(int const&)",
        "luaH_get",
        "A:Bell\a1",
    };
    static const char *const cases[][2] = {
        {"Cart.Total", "'Cart:Total'"},
        {"Shop.Cart.Total", "'Cart:Total'"},
        {"Lib!Cart.Total", "'Cart:Total'"},
        {"Wrong.Cart:Total", "'Cart:Total'"},
        {"cart:total", "'Cart:Total'"},
        {"Crat:Totl", "'Cart:Total'"},
        {"Cart.Tot*", "'Cart:Tot*'"},
        {"Carts:*", "'Cart:*'"},
        {"Cursor:Current", "'Cursor:get_Current'"},
        {"Cursor<int>.Current", "'Cursor:get_Current'"},
        {"Cursor:Dispose", "'Cursor:System.IDisposable.Dispose'"},
        {"Cart:Cart", "'Cart:.ctor'"},
        {"Round", "'Cart:<Total>g__Round|1_0'"},
        {"Cart", "'Cart:*'"},
        {"lambda", "'(dynamicClass):lambda_method1'"},
        {"Order", "'Order:*'"},
        {"Shop.Order", "'Order:*'"},
        {"Basket:Total", "'Cart:Total' or 'Order:Total'"},
        {"Cart:Total(Int32)", "'Cart:Total(int)' or 'Cart:Total(long)'"},
        {"lambda_method", "'(dynamicClass):lambda_method1'"},
        {"vector::pushback", "'vector::push_back'"},
        {"luaH_gte", "'luaH_get'"},
        {"Bell1", "'A:Bell\\x071'"},
        {"Cart:Total", NULL},
        {"Nothing", NULL},
        {"Lib!*", NULL},
        {"Nothing:*", NULL},
        {"06000001", NULL},
        {"(", NULL},
        {".", NULL},
    };
    struct known_names names = {.items = items, .count = COUNT_OF(items)};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char expected[100] = "";
        if (cases[i][1])
            snprintf(expected, sizeof expected, "; did you mean %s?", cases[i][1]);
        const char *actual = did_you_mean(strings, &names, cases[i][0]);
        cr_expect_str_eq(actual, expected, "%s gives: %s", cases[i][0], actual);
    }
}
