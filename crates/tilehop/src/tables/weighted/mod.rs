//! Tables for weighted tokens. Their [patterns](pattern) add up, as those for the unit cost do. docs/methods.md has the method.

mod pattern;
mod plans;

pub(crate) use self::plans::WeightedTables;
pub(super) use self::plans::plans;
