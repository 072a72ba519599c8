// 九宫重排: the fewest moves between two 3x3 boards, or -1. Each board is one line, with . for the blank.
#include <iostream>
#include <queue>
#include <string>
#include <vector>

const int SIDE = 3, CELLS = SIDE * SIDE;
const int ORDERS = 362880;  // 9!

// The Cantor rank: how many orders of the same characters come earlier in a dictionary. It is below 9!, so an array
// can be the visited set.
int rank_of(const std::string& board) {
    int rank = 0;
    for (int i = 0; i < CELLS; i++) {
        int smaller_later = 0;
        for (int j = i + 1; j < CELLS; j++) smaller_later += board[j] < board[i];
        rank = rank * (CELLS - i) + smaller_later;
    }
    return rank;
}

int fewest_moves(const std::string& start, const std::string& goal) {
    const int steps[4][2] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};
    std::vector<int> depth(ORDERS, -1);  // -1 until a board is seen
    std::queue<std::string> queue;
    depth[rank_of(start)] = 0;
    queue.push(start);
    while (!queue.empty()) {
        const std::string board = queue.front();
        queue.pop();
        const int moves = depth[rank_of(board)], blank = board.find('.');
        if (board == goal) return moves;
        for (const auto& step : steps) {
            // The row and the column are checked apart: cell 3 comes after cell 2, but is not beside it.
            const int row = blank / SIDE + step[0], column = blank % SIDE + step[1];
            if (row < 0 || row >= SIDE || column < 0 || column >= SIDE) continue;
            std::string next = board;
            std::swap(next[blank], next[row * SIDE + column]);
            // A board is marked when it joins the queue, so that it joins only once.
            int& known = depth[rank_of(next)];
            if (known == -1) {
                known = moves + 1;
                queue.push(next);
            }
        }
    }
    return -1;  // Every board that can be reached has been seen.
}

int main() {
    std::string start, goal;
    std::cin >> start >> goal;
    std::cout << fewest_moves(start, goal) << '\n';
}
