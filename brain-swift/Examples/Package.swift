// swift-tools-version:6.0
import PackageDescription

let brain = Target.Dependency.product(name: "BrainMemory", package: "brain-swift")

let package = Package(
    name: "Examples",
    platforms: [.macOS(.v13)],
    dependencies: [.package(name: "brain-swift", path: "..")],
    targets: [
        .executableTarget(name: "QuickStart", dependencies: [brain]),
        .executableTarget(name: "Overhead", dependencies: [brain]),
    ]
)
