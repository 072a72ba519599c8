//! The usual words for a start and a goal, in English and Chinese.

use super::lexer::starts_ignoring_case;

/// What a heading, a key or a column's name says that a position is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The start: `Initial state`, `初态`.
    Start,
    /// The goal: `target_board`, `目标状态`.
    Goal,
    /// A position, which is the start unless another is named so: `board`, `局面`.
    Position,
}

/// The words that give each role, with spaces between them.
const STARTS: &str = "start starting initial init begin beginning source src from current scramble scrambled \
    shuffled original input before 初始 起始 开始 起点 原始 当前 最初 初 始";
const GOALS: &str = "goal target final end ending finish finished destination dest dst to solved desired after sg \
    目标 最终 终止 结束 终点 终 末";
const POSITIONS: &str = "position pos board state puzzle tiles grid configuration config layout arrangement \
    permutation matrix 状态 局面 棋盘 布局 位置 排列 态 局";
/// Words that may stand beside those without changing what they say.
const FILLERS: &str = "the this is of my our your string str array arr list node enter 请 输入 的 为 是 如下";

impl Role {
    /// The role that `name` gives, if it says nothing else: `Final state:` is a goal, and `Final exam`
    /// has no role. Case, marks and a plural do not count, and words may be run together.
    pub fn of(name: &str) -> Option<Self> {
        if name.contains(char::is_numeric) {
            return None;
        }
        let lists = [
            (STARTS, Some(Self::Start)),
            (GOALS, Some(Self::Goal)),
            (POSITIONS, Some(Self::Position)),
            (FILLERS, None),
        ];
        let known =
            || lists.into_iter().flat_map(|(list, role)| list.split(' ').map(move |word| (word, role)));
        let mut found = None;
        for run in name.split(|c: char| !c.is_alphanumeric()) {
            let mut rest = run;
            while !rest.is_empty() && (rest != "s" || rest == run) {
                let matching = known().filter(|(word, _)| starts_ignoring_case(rest, word));
                let (word, role) = matching.max_by_key(|(word, _)| word.len())?;
                rest = &rest[word.len()..];
                match (found, role) {
                    (None | Some(Self::Position), Some(_)) => found = role,
                    (_, Some(Self::Start | Self::Goal)) if found != role => return None,
                    _ => {}
                }
            }
        }
        found
    }

    /// The role of a start or a goal that some word of `text` gives, if none gives the other.
    pub fn mentioned_in(text: &str) -> Option<Self> {
        let words = || text.split(|c: char| !c.is_alphabetic()).filter(|word| !["to", "from"].contains(word));
        let mentions = |list: &str, role: Self| {
            // Chinese has no spaces, and a character alone may be part of any word.
            list.split(' ').any(|word| !word.is_ascii() && word.chars().count() > 1 && text.contains(word))
                || words().any(|word| Self::of(word) == Some(role))
        };
        match (mentions(STARTS, Self::Start), mentions(GOALS, Self::Goal)) {
            (true, false) => Some(Self::Start),
            (false, true) => Some(Self::Goal),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Role::{self, Goal, Position, Start};

    #[test]
    fn a_name_has_a_role_only_if_it_says_nothing_else() {
        let names = [
            ("Initial state:", Some(Start)),
            ("startBoards", Some(Start)),
            ("初始状态", Some(Start)),
            ("# This is the GOAL", Some(Goal)),
            ("end_pos", Some(Goal)),
            ("终态", Some(Goal)),
            ("Board", Some(Position)),
            ("Final exam", None),
            ("start to goal", None),
            ("target_length", None),
            ("total", None),
            ("Puzzle 12", None),
            ("", None),
        ];
        for (name, role) in names {
            assert_eq!(Role::of(name), role, "{name}");
        }
    }
}
