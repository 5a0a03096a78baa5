import BrainNative

/// Presents an app's embedder to Rust. uniffi passes on the description of whatever it throws.
final class EmbedderBridge: NativeEmbedder {
    private let embedder: any Embedder

    init(_ embedder: any Embedder) {
        self.embedder = embedder
    }

    func identity() -> String {
        embedder.identity
    }

    func embed(texts: [String]) throws -> [[Float]] {
        try embedder.embed(texts)
    }

    func embedQuery(query: String) throws -> [Float] {
        try embedder.embedQuery(query)
    }
}

/// Presents an app's progress handler to Rust.
final class ProgressBridge: NativeProgressHandler {
    private let handler: @Sendable (BrainProgress) -> Void

    init(_ handler: @escaping @Sendable (BrainProgress) -> Void) {
        self.handler = handler
    }

    func report(task: String, done: Int64, total: Int64) {
        handler(BrainProgress(task: task, done: Int(done), total: Int(total)))
    }
}
