//! From the JSON of a call to its job.

use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde_json::{Map, Value};
use tilehop_base::message;
use tilehop_base::words::Wording;
use tilehop_common::failure::{Failure, Result};
use tilehop_common::request::{Command, Job, Request};

/// A call that has been checked.
pub struct Call {
    pub job: Job,
    /// The cells of the start and of the goal, if it asks the editor for a drawing. They need not make a puzzle.
    pub drawn: Option<[Vec<String>; 2]>,
}

impl Call {
    /// `wording` gets the language that the call asks for, even if it is refused.
    pub fn read(json: &str, wording: &mut Wording) -> Result<Self> {
        let (name, mut options): (String, Map<String, Value>) =
            serde_json::from_str(json).map_err(unreadable)?;
        let mut cells =
            |side: &str| serde_json::from_value(options.remove(side).unwrap_or_default()).map_err(unreadable);
        let (command, drawn) = match name.as_str() {
            "draw" => (Command::Read, Some([cells("start")?, cells("goal")?])),
            name => (Command::deserialize(name.into_deserializer()).map_err(unreadable)?, None),
        };
        let mut request = Request::new(command);
        for (name, value) in options {
            request.set(&name, value);
        }
        *wording = request.wording(wording.interface, || wording.language);
        let job = request.validate(*wording, &|_, _| unreachable!("no option is given as a path"))?;
        Ok(Self { job, drawn })
    }
}

/// JavaScript's strings may have half a character.
fn unreadable(_: serde_json::Error) -> Failure {
    message!("bad-text", "an option is not valid text", "有选项不是有效的文本").into()
}
