/// Turns texts into vectors, in place of the built-in model.
///
/// It is called off the main thread and may block. If it throws, the call that needed it throws a
/// ``BrainError`` of kind `model`.
public protocol Embedder: Sendable {
    /// Names the model and its version. When it changes, a brain is embedded again.
    var identity: String { get }

    /// One vector per text, in order and all of one length. They need not be normalised.
    func embed(_ texts: [String]) throws -> [[Float]]

    /// The vector for a query, for models that treat queries differently. The default is `embed`.
    func embedQuery(_ query: String) throws -> [Float]
}

extension Embedder {
    public func embedQuery(_ query: String) throws -> [Float] {
        try embed([query]).first ?? []
    }
}
