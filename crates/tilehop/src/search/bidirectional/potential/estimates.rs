//! The two estimates of one position.

use crate::model::End;

/// Those of a search from the start, and of one from the goal.
#[derive(Clone, Copy, Default)]
pub(crate) struct Estimates(pub(super) [i32; 2]);

impl Estimates {
    /// The estimate to the end opposite `end`.
    #[inline(always)]
    pub fn ahead_of(self, end: End) -> i64 {
        self.0[end as usize].into()
    }
}
