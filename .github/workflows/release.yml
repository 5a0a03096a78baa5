# Builds the wheels, npm packages, XCFramework and binaries. For a tag, it attaches them to a draft
# release. It publishes to no registry.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  native:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, since its glibc becomes the least that the binary and addon need.
        include:
          - { platform: linux-x64, runner: ubuntu-22.04 }
          - { platform: linux-arm64, runner: ubuntu-22.04-arm }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2022 }
    env:
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: Build the command
        run: |
          cargo install --locked --path brain-cli --root installed --target-dir target
          cp LICENSE-* installed/bin
          mkdir dist
          tar -czf "dist/brain-$PLATFORM.tar.gz" -C installed/bin .

      - name: Build the Node addon, and run its example
        working-directory: brain-node
        run: |
          npm ci
          npm run build
          node examples/quick-start.mjs | diff --strip-trailing-cr ../scenarios/quick_start.txt -

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2_28"
          # On Linux this runs in a container, whose glibc is older than the one that built target/.
          args: --release --out dist --target-dir target/wheel

      - name: Install the wheel, and run its example
        run: |
          pip install dist/*.whl
          python brain-py/examples/quick_start.py | diff --strip-trailing-cr scenarios/quick_start.txt -

      - uses: actions/upload-artifact@v5
        with:
          name: release-${{ matrix.platform }}
          path: dist
      - uses: actions/upload-artifact@v5
        with:
          name: addon-${{ matrix.platform }}
          path: brain-node/*.node

  npm:
    needs: native
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/download-artifact@v6
        with:
          pattern: addon-*
          path: addons
          merge-multiple: true
      - name: Pack the main package and one for each platform
        working-directory: brain-node
        run: |
          npm ci
          npx tsc
          node scripts/pack-release.mjs ../addons ../dist
      - uses: actions/upload-artifact@v5
        with:
          name: release-npm
          path: dist

  xcframework:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: brain-swift/scripts/build-xcframework.sh
      - run: swift test --package-path brain-swift
      - name: Zip it
        run: |
          mkdir dist
          ditto -c -k --keepParent brain-swift/BrainFFI.xcframework dist/BrainFFI.xcframework.zip
      - uses: actions/upload-artifact@v5
        with:
          name: release-xcframework
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [native, npm, xcframework]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: release-*
          path: dist
          merge-multiple: true
      - name: Attach everything to a draft release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * > ../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes -- * ../SHA256SUMS
