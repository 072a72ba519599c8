//! What moves cost: a metric by its name, and the weights of tokens as `heavy` or a list such as `a=3,b=5`.

use std::num::IntErrorKind;
use std::str::FromStr;

use crate::error::{CostFault, InputError, Word};
use crate::model::{Label, Metric, Puzzle, Weights};

/// The cost that the options give to every puzzle.
#[derive(Clone, Debug, Default)]
pub(super) struct CostChoice {
    pub metric: Metric,
    pub weights: Option<Weights>,
}

impl CostChoice {
    #[inline]
    pub fn apply(&self, puzzle: Puzzle) -> Result<Puzzle, InputError> {
        match &self.weights {
            None if self.metric == Metric::Single => Ok(puzzle),
            None => puzzle.with_metric(self.metric),
            Some(weights) => puzzle.with_metric(self.metric)?.with_weights(weights),
        }
    }
}

impl FromStr for Metric {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "single" => Ok(Self::Single),
            "multi" => Ok(Self::Multi),
            _ => Err(InputError::new(CostFault::NotMetric { text: Word::new(text) })),
        }
    }
}

impl FromStr for Weights {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if text.trim().eq_ignore_ascii_case("heavy") {
            return Ok(Self::heavy());
        }
        // Spaces may stand around an equals sign, and in place of a comma.
        let joined = text.split(['=', '＝']).map(str::trim).collect::<Vec<_>>().join("=");
        let items = joined.split(|c: char| c.is_whitespace() || ",;，；".contains(c));
        let listed = items.filter(|item| !item.is_empty()).map(weight).collect::<Result<Vec<_>, _>>()?;
        if listed.is_empty() {
            return Err(InputError::new(CostFault::NoWeights));
        }
        Self::new(listed)
    }
}

fn weight(item: &str) -> Result<(Label, u64), InputError> {
    let Some((token, weight)) = item.rsplit_once('=') else {
        return Err(InputError::new(CostFault::NotTokenAndWeight { text: Word::new(item) }));
    };
    let token = Label::new(token)?;
    match weight.parse::<u64>() {
        Ok(weight) => Ok((token, weight)),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok((token, u64::MAX)),
        Err(_) => {
            Err(InputError::new(CostFault::NotWeight { token: Word::new(&token), text: Word::new(weight) }))
        }
    }
}
