#!/usr/bin/env bash
# Builds the Rust library into brain-swift/lib, where Package.swift looks for it on Linux.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --release --locked --package brain-swift
target=$(cargo metadata --no-deps --format-version 1 | sed 's/.*"target_directory":"\([^"]*\)".*/\1/')
install -D "$target/release/libbrain_swift.so" lib/libbrain_swift.so
