//! A search that owns what it borrows from: its tree, and that one's tables. So a prover can keep it between steps.

use std::sync::Arc;

use self_cell::self_cell;

use crate::model::{End, Move, Task};
use crate::runtime::Budget;
use crate::search::heuristics::Unfinished;
use crate::search::ida::{self, Halt, IdaSearch, Meter, SearchTree};
use crate::tables::TableSet;

/// What a tree is made of.
struct TreeParts<'a> {
    task: Task<'a>,
    end: End,
    tables: Option<Arc<TableSet>>,
    budget: Budget<'a>,
}

type BorrowedTree<'a> = Box<dyn SearchTree + 'a>;
/// It is made when it is first needed. A proof by subtrees needs none.
type BorrowedSearch<'a> = Option<Box<dyn IdaSearch + 'a>>;

self_cell!(
    struct OwnedTree<'a> {
        owner: TreeParts<'a>,
        #[covariant]
        dependent: BorrowedTree,
    }
);

self_cell!(
    pub struct OwnedSearch<'a> {
        owner: OwnedTree<'a>,
        #[covariant]
        dependent: BorrowedSearch,
    }
);

impl<'a> OwnedSearch<'a> {
    /// The search of `task` from `end`. It is `None` if the `tables` show that there is no solution.
    pub fn of(
        task: Task<'a>,
        end: End,
        tables: Option<Arc<TableSet>>,
        budget: Budget<'a>,
    ) -> Result<Option<Self>, Unfinished> {
        let made = OwnedTree::try_new(TreeParts { task, end, tables, budget }, |parts| {
            let tree = ida::tree(parts.end.task(parts.task), parts.tables.as_deref(), parts.budget);
            tree.map_err(Some)?.ok_or(None)
        });
        match made {
            Ok(tree) => Ok(Some(Self::new(tree, |_| None))),
            Err(None) => Ok(None),
            Err(Some(unfinished)) => Err(unfinished),
        }
    }

    pub fn tree(&self) -> &dyn SearchTree {
        &**self.borrow_owner().borrow_dependent()
    }

    pub fn end(&self) -> End {
        self.borrow_owner().borrow_owner().end
    }

    pub fn tables(&self) -> Option<&Arc<TableSet>> {
        self.borrow_owner().borrow_owner().tables.as_ref()
    }

    /// As [`IdaSearch::iterate`], but a solution begins at the task's start, whichever end the tree does. If the iteration
    /// `is_last`, it keeps nothing for another.
    pub fn iterate(
        &mut self,
        bound: u64,
        expected: f64,
        is_last: bool,
        meter: &Meter,
    ) -> Result<Option<Vec<Move>>, Halt> {
        let end = self.end();
        self.with_dependent_mut(|tree, search| {
            let search = search.get_or_insert_with(|| tree.borrow_dependent().iterations());
            if is_last {
                search.end_with_next();
            }
            Ok(search.iterate(bound, expected, meter)?.map(|moves| end.solution(moves)))
        })
    }
}
