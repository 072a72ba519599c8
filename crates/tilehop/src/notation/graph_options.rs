//! The methods of [`Notation`] that give it a graph.

use super::graph::{self, GraphFormat};
use super::reader::{Notation, check_length};
use crate::error::InputError;
use crate::runtime::Cancel;

impl Notation {
    /// Puts every puzzle on the board that `text` describes: a list or a table of edges, adjacency lists,
    /// an adjacency matrix, DOT, DIMACS, GraphML or JSON.
    pub fn with_graph(mut self, text: &str) -> Result<Self, InputError> {
        check_length(text)?;
        let board = graph::read(text, &self.graph, &mut self.pairing.notes)?;
        Ok(self.with_board(board))
    }

    /// Puts every puzzle on the board that has these named `cells`, and any others that the `edges` name. As in a file,
    /// the cells are in numeric order if all their names are integers, and otherwise in the order of first mention.
    ///
    /// ```
    /// let mut notation = tilehop::Notation::new().with_edges([], [["hall", "attic"], ["hall", "cellar"]])?;
    /// assert_eq!(notation.puzzle("1 2 .", None)?.board().cell_name(2), "cellar");
    /// # Ok::<(), tilehop::InputError>(())
    /// ```
    pub fn with_edges<Name: AsRef<str>>(
        self,
        cells: impl IntoIterator<Item = Name>,
        edges: impl IntoIterator<Item = [Name; 2]>,
    ) -> Result<Self, InputError> {
        let board = graph::of_names(cells, edges, &self.graph)?;
        Ok(self.with_board(board))
    }

    /// Says how to take the lines of names or numbers that a later [`Self::with_graph`] is given.
    #[must_use]
    pub fn with_graph_format(mut self, format: GraphFormat) -> Self {
        self.graph.format = Some(format);
        self
    }

    /// Makes a later [`Self::with_graph`] read a graph that has edge weights as if it had none.
    #[must_use]
    pub fn with_unweighted(mut self, is_unweighted: bool) -> Self {
        self.graph.is_unweighted = is_unweighted;
        self
    }

    /// Says that the user has seen a drawing of the graph that a later [`Self::with_graph`] reads, which settles any doubt
    /// about a header or a slip in it.
    #[must_use]
    pub fn with_graph_seen(mut self, is_seen: bool) -> Self {
        self.graph.is_seen = is_seen;
        self
    }

    /// Lets `cancel` stop the reading of a graph, which for the largest takes seconds. The error then
    /// [says so](InputError::is_cancelled).
    #[must_use]
    pub fn with_cancel(mut self, cancel: Cancel) -> Self {
        self.graph.cancel = cancel;
        self
    }
}
