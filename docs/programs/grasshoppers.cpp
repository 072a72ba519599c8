// 跳蚱蜢: the fewest hops between two orders of grasshoppers on a ring of plates, with 0 for the empty one.
// With empty input it answers the contest's question. Otherwise it reads a start and a goal, each on one line.
#include <iostream>
#include <queue>
#include <string>
#include <unordered_map>

int fewest_hops(const std::string& start, const std::string& goal) {
    const int plates = start.size();
    std::unordered_map<std::string, int> depth = {{start, 0}};  // also the visited set
    std::queue<std::string> queue;
    queue.push(start);
    while (!queue.empty()) {
        const std::string ring = queue.front();
        queue.pop();
        const int hops = depth[ring], empty = ring.find('0');
        if (ring == goal) return hops;
        for (const int step : {-2, -1, 1, 2}) {
            // The last plate is beside the first. Adding the plates keeps the remainder from being negative.
            std::string next = ring;
            std::swap(next[empty], next[(empty + step + plates) % plates]);
            const bool is_new = depth.emplace(next, hops + 1).second;
            if (is_new) queue.push(next);
        }
    }
    return -1;
}

int main() {
    std::string start, goal;
    if (!(std::cin >> start >> goal)) {
        start = "012345678";
        goal = "087654321";
    }
    std::cout << fewest_hops(start, goal) << '\n';
}
