// swift-tools-version:5.9
import PackageDescription

// The Rust library comes from scripts/build-xcframework.sh or scripts/build-linux.sh.
#if os(macOS)
    let library = Target.binaryTarget(name: "BrainFFI", path: "BrainFFI.xcframework")
    let linking: [LinkerSetting] = [.linkedFramework("Security"), .linkedLibrary("iconv")]
#else
    let folder = Context.packageDirectory + "/lib"
    let library = Target.systemLibrary(name: "BrainFFI")
    let linking: [LinkerSetting] = [
        .linkedLibrary("brain_swift"),
        .unsafeFlags(["-L", folder, "-Xlinker", "-rpath", "-Xlinker", folder]),
    ]
#endif

let package = Package(
    name: "BrainMemory",
    platforms: [.iOS(.v16), .macOS(.v13)],
    products: [.library(name: "BrainMemory", targets: ["BrainMemory"])],
    targets: [
        library,
        .target(name: "BrainNative", dependencies: ["BrainFFI"], linkerSettings: linking),
        .target(name: "BrainMemory", dependencies: ["BrainNative"]),
        .testTarget(name: "BrainMemoryTests", dependencies: ["BrainMemory"]),
    ]
)
