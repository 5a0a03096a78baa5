/// A language model that proposes facts, summaries and profiles during `maintain`.
///
/// It is called off the main thread and may block.
public protocol ChatModel: Sendable {
    /// Names the model. It is recorded with what the model proposed.
    var name: String { get }

    /// The assistant's next message.
    func complete(_ messages: [ChatMessage], maxTokens: Int) throws -> String
}

/// One message for a ``ChatModel``.
public struct ChatMessage: Hashable, Sendable {
    /// Who says a message.
    public enum Role: String, Sendable {
        case system, user, assistant
    }

    /// Who says it.
    public let role: Role
    /// Plain text.
    public let content: String

    public init(role: Role, content: String) {
        self.role = role
        self.content = content
    }
}
