//! Writes the Swift and C side of the `brain-swift` library. `cargo xtask generate` runs it.

fn main() {
    uniffi::uniffi_bindgen_swift();
}
