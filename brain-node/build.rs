//! Sets the linker arguments that a Node addon needs.

fn main() {
    napi_build::setup();
}
