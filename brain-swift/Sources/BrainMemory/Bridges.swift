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

/// Presents an app's chat model to Rust.
final class ChatBridge: NativeChatModel {
    private let model: any ChatModel

    init(_ model: any ChatModel) {
        self.model = model
    }

    func name() -> String {
        model.name
    }

    func complete(messages: [NativeMessage], maxTokens: UInt32) throws -> String {
        let messages = messages.map {
            ChatMessage(role: ChatMessage.Role(rawValue: $0.role) ?? .user, content: $0.content)
        }
        return try model.complete(messages, maxTokens: Int(maxTokens))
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
