//! The weights of tokens: `heavy`, or a list such as `a=3,b=5`.

use std::num::IntErrorKind;
use std::str::FromStr;

use crate::error::{InputError, quoted};
use crate::model::{Label, Weights};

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
            return Err(InputError::new("no weight is given; write `heavy`, or a list such as a=3,b=5"));
        }
        Self::new(listed)
    }
}

fn weight(item: &str) -> Result<(Label, u64), InputError> {
    let Some((token, weight)) = item.rsplit_once('=') else {
        let advice = "write `heavy`, or a list such as a=3,b=5";
        return Err(InputError::new(format!("{} is not a token and its weight; {advice}", quoted(item))));
    };
    let token = Label::new(token)?;
    match weight.parse::<u64>() {
        Ok(weight) => Ok((token, weight)),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok((token, u64::MAX)),
        Err(_) => Err(InputError::new(format!(
            "the weight of the token {} is {}, but a weight must be a positive whole number",
            quoted(&token),
            quoted(weight)
        ))),
    }
}
