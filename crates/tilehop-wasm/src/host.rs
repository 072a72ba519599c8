//! What the module asks of JavaScript, in `web/package/host.ts`.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// Whether the caller has cancelled the request. It is cheap enough to ask many times a millisecond.
    #[wasm_bindgen(js_name = isCancelled)]
    pub fn is_cancelled() -> bool;

    /// Passes on how the work is going, as JSON.
    pub fn report(progress: &str);

    /// Tells of a panic, before the trap that follows it. A trap without one is a failed allocation.
    pub fn panicked(message: &str);
}
