//! The names of the methods and of the heuristics.

use tilehop::{Heuristic, Method, Solver};

/// Each method with its name.
pub const METHODS: [(&str, Method); 5] = [
    ("auto", Method::Auto),
    ("bfs", Method::Bfs),
    ("bidirectional", Method::Bidirectional),
    ("astar", Method::AStar),
    ("idastar", Method::IdaStar),
];

/// Each heuristic with its name.
pub const HEURISTICS: [(&str, Heuristic); 3] = [
    ("misplaced", Heuristic::Misplaced),
    ("manhattan", Heuristic::Manhattan),
    ("linear-conflict", Heuristic::LinearConflict),
];

/// A method, and the heuristic that it has if it takes one.
#[derive(Clone, Copy, Debug, Default)]
pub struct MethodChoice(Method, Heuristic);

impl MethodChoice {
    /// The choice that has these names.
    pub fn named(method: &str, heuristic: Option<&str>) -> Result<Self, String> {
        match (named("method", &METHODS, method)?, heuristic) {
            (method, None) => Ok(Self(method, Heuristic::default())),
            (method @ (Method::AStar | Method::IdaStar), Some(name)) => {
                Ok(Self(method, named("heuristic", &HEURISTICS, name)?))
            }
            (_, Some(_)) => Err("--heuristic is for --method astar and --method idastar".into()),
        }
    }

    /// `solver` with this choice.
    pub fn of(self, solver: Solver) -> Solver {
        solver.with_method(self.0).with_heuristic(self.1)
    }
}

/// The value of an `option` that has this `name`.
pub fn named<T: Copy>(option: &str, values: &[(&str, T)], name: &str) -> Result<T, String> {
    let names = || values.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
    let found = values.iter().find(|&&(own, _)| own == name);
    found.map(|&(_, value)| value).ok_or_else(|| format!("{option}: `{name}` is none of {}", names()))
}

/// The name of one of `values`.
pub fn name_of<T: PartialEq>(values: &[(&'static str, T)], value: T) -> &'static str {
    values.iter().find(|(_, own)| *own == value).map_or("", |&(name, _)| name)
}
