import BrainNative
import Foundation

/// Any failure of Brain.
public struct BrainError: Error, Hashable, Sendable {
    /// What went wrong, for code to branch on.
    public let kind: ErrorKind
    /// The cause, in words.
    public let message: String

    public init(kind: ErrorKind, message: String) {
        self.kind = kind
        self.message = message
    }

    /// A panic in Rust arrives as an error of uniffi's own, and becomes `internal`.
    init(_ error: any Error) {
        switch error {
        case let error as BrainError:
            self = error
        case NativeError.Failed(let kind, let message):
            self.init(kind: ErrorKind(rawValue: kind) ?? .internal, message: message)
        default:
            self.init(kind: .internal, message: String(describing: error))
        }
    }
}

extension BrainError: LocalizedError, CustomStringConvertible {
    public var errorDescription: String? { message }
    public var description: String { "\(kind.rawValue): \(message)" }
}
