//! The WebAssembly module inside the npm package and the site. `web/package/engine.ts` is its only caller.
//!
//! A request and its reply are each one JSON text. The [`commands`] are the command line's, and the site also has
//! those of the [`editor`].

mod commands;
mod editor;
mod host;
mod progress;
mod question;
mod request;

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::commands::{Session, Stopped};

/// Keeps the tables from one request to the next.
#[wasm_bindgen]
pub struct Engine(Session);

#[wasm_bindgen]
impl Engine {
    /// An engine that takes no more than `ceiling` bytes for tables and searches, whatever a request allows.
    #[wasm_bindgen(constructor)]
    pub fn new(ceiling: f64) -> Self {
        std::panic::set_hook(Box::new(|panic| host::panicked(&panic.to_string())));
        Self(Session::new(ceiling as u64))
    }

    /// Whether this browser runs the vector instructions rightly.
    #[cfg(target_arch = "wasm32")]
    #[wasm_bindgen(js_name = passesSelfCheck)]
    pub fn passes_self_check() -> bool {
        tilehop::Solver::new(tilehop::Options::default().with_threads(1)).passes_self_check()
    }

    /// The size of the module's memory, which never shrinks. It allocates nothing, so it works after a trap.
    #[cfg(target_arch = "wasm32")]
    #[wasm_bindgen(js_name = memoryBytes)]
    pub fn memory_bytes() -> f64 {
        const PAGE_BYTES: f64 = 65_536.0;
        std::arch::wasm32::memory_size(0) as f64 * PAGE_BYTES
    }

    /// The reply to `request`, of whose time limit `spent` seconds are gone. It is `{"result": …}`, or else
    /// `{"failure": {"status": …, "reason": …, "notes": […]}, "results": […]}`, with what was made before a limit.
    pub fn call(&mut self, request: &str, spent: f64) -> String {
        let mut notes = Vec::new();
        match self.0.run(request, spent, &mut notes) {
            Ok(result) => format!(r#"{{"result":{result}}}"#),
            Err(error) => {
                let stopped = error.downcast_ref::<Stopped>();
                let status = if stopped.is_some() { "bounded" } else { "invalid" };
                let failure = json!({"status": status, "reason": format!("{error:#}"), "notes": notes});
                let results = stopped.map_or("[]", |stopped| &stopped.results);
                format!(r#"{{"failure":{failure},"results":{results}}}"#)
            }
        }
    }
}
