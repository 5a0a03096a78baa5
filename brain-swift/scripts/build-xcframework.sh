#!/usr/bin/env bash
# Builds brain-swift/BrainFFI.xcframework for iOS, its simulator and macOS. It needs Xcode and rustup.
set -euo pipefail
cd "$(dirname "$0")/.."

# As in Package.swift.
export IPHONEOS_DEPLOYMENT_TARGET=16.0 MACOSX_DEPLOYMENT_TARGET=13.0

target=$(cargo metadata --no-deps --format-version 1 | sed 's/.*"target_directory":"\([^"]*\)".*/\1/')
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

# In a folder of its own, the module map cannot collide with another framework's.
mkdir -p "$stage/headers"
cp -R Sources/BrainFFI "$stage/headers/"

slices=()
# usage: add_slice NAME RUST_TARGET...
add_slice() {
    local library="$stage/$1/libbrain_swift.a" parts=()
    shift
    for triple in "$@"; do
        rustup target add "$triple"
        cargo rustc --release --locked --package brain-swift --crate-type staticlib --target "$triple"
        parts+=("$target/$triple/release/libbrain_swift.a")
    done
    mkdir "$(dirname "$library")"
    lipo -create "${parts[@]}" -output "$library"
    slices+=(-library "$library" -headers "$stage/headers")
}

add_slice ios aarch64-apple-ios
add_slice simulator aarch64-apple-ios-sim x86_64-apple-ios
add_slice macos aarch64-apple-darwin x86_64-apple-darwin

rm -rf BrainFFI.xcframework
xcodebuild -create-xcframework "${slices[@]}" -output BrainFFI.xcframework
