//! The JSON that answers a call.

use serde::Serialize;
use serde_json::json;
use tilehop::Message;
use tilehop_base::words::{Interface, Offer, Offering, Wording};
use tilehop_common::failure::{Cause, Failure, Result};
use tilehop_common::report::worded;

/// What a call gathers besides its result, since a failure has those things too.
pub struct Reply {
    pub wording: Wording,
    pub notes: Vec<Message>,
    /// The JSON of each scramble that has been made.
    pub made: Vec<String>,
}

impl Reply {
    pub fn new(wording: Wording) -> Self {
        Self { wording, notes: Vec::new(), made: Vec::new() }
    }

    pub fn worded_notes(&self) -> Vec<String> {
        worded(&self.notes, self.wording)
    }

    /// The JSON of a list of those scrambles.
    pub fn list_of_made(&self) -> String {
        format!("[{}]", self.made.join(","))
    }

    /// The whole reply, from the JSON of its `result`.
    pub fn into_json(self, result: Result<String>) -> String {
        match result {
            Ok(result) => format!(r#"{{"result":{result}}}"#),
            Err(failure) => {
                format!(r#"{{"failure":{},"results":{}}}"#, self.failure(&failure), self.list_of_made())
            }
        }
    }

    fn failure(&self, failure: &Failure) -> String {
        let wording = self.wording;
        // A button cannot stand for an option whose value only the user knows.
        let offer = |Offer { setting, purpose }: Offer| {
            Some(json!({
                "option": setting.key(),
                "value": setting.value()?,
                "label": wording.text(&setting),
                "purpose": wording.text(&purpose),
            }))
        };
        // Anywhere else the reason names them.
        let offers = failure.offers().into_iter().filter(|_| wording.interface == Interface::Site);
        to_json(&json!({
            "status": if matches!(failure.cause, Cause::Stopped(_)) { "bounded" } else { "invalid" },
            "reason": wording.text(failure),
            "code": failure.reason.code(),
            "notes": self.worded_notes(),
            "offers": offers.filter_map(offer).collect::<Vec<_>>(),
        }))
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our objects have only string keys")
}
