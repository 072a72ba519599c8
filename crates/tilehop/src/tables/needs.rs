//! What a table needs.

/// Estimates for a table that has not been built.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TableNeeds {
    /// The table and its index.
    pub bytes: f64,
    /// What the build needs besides.
    pub scratch_bytes: f64,
    pub build_effort: f64,
    pub load_effort: f64,
}
