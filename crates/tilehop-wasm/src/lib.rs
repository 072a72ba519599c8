//! The WebAssembly module inside the npm package and the site. `web/package/engine.ts` is its only caller.
//!
//! A request and its reply are each one JSON text. The [`commands`] are the command line's, and the site also has
//! those of the [`editor`].

mod call;
mod commands;
mod editor;
mod host;
mod progress;
mod reply;

use std::time::Duration;

use tilehop::Language;
use tilehop_base::words::{Interface, Wording};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::call::Call;
use crate::commands::Solvers;
use crate::reply::Reply;

/// Keeps the tables from one request to the next.
#[wasm_bindgen]
pub struct Engine(Solvers);

#[wasm_bindgen]
impl Engine {
    /// An engine that takes no more than `ceiling` bytes for tables and searches, whatever a request allows.
    #[wasm_bindgen(constructor)]
    pub fn new(ceiling: f64) -> Self {
        std::panic::set_hook(Box::new(|panic| host::panicked(&panic.to_string())));
        Self(Solvers::new(ceiling as u64))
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

    /// The reply to a `request`, of whose time limit `spent` seconds are gone. `web/package/protocol.ts` has both forms.
    pub fn call(&mut self, request: &str, is_for_site: bool, prefers_chinese: bool, spent: f64) -> String {
        let mut reply = Reply::new(Wording {
            language: if prefers_chinese { Language::Chinese } else { Language::English },
            interface: if is_for_site { Interface::Site } else { Interface::JavaScript },
        });
        let spent = Duration::try_from_secs_f64(spent).unwrap_or_default();
        let result =
            Call::read(request, &mut reply.wording).and_then(|call| self.0.run(&call, spent, &mut reply));
        reply.into_json(result)
    }
}
