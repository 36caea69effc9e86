// A C++ file in which the standard library gives LLVM many calls to inline, with exceptions and lambdas.
#include <algorithm>
#include <map>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

namespace
{

struct Item {
    std::string name;
    int price;
};

class Cart
{
  public:
    void add(std::string name, int price)
    {
        if (price < 0)
            throw std::invalid_argument("the price of " + name + " is negative");
        items.push_back({std::move(name), price});
    }

    int total() const
    {
        return std::accumulate(items.begin(), items.end(), 0,
                               [](int sum, const Item &item) { return sum + item.price; });
    }

    const Item &dearest()
    {
        std::sort(items.begin(), items.end(),
                  [](const Item &one, const Item &other) { return one.price > other.price; });
        return items.at(0);
    }

  private:
    std::vector<Item> items;
};

} // namespace

std::string describe(const std::map<std::string, int> &prices)
{
    auto cart = std::make_unique<Cart>();
    std::map<int, std::string> by_price;
    for (const auto &[name, price] : prices) {
        cart->add(name, price);
        by_price[price] += name;
    }
    return by_price[cart->dearest().price] + " of " + std::to_string(cart->total());
}
