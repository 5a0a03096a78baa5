import BrainMemory
import XCTest

let repository = URL(fileURLWithPath: #filePath + "/../../../..").standardized

/// The embedder that scenarios/README.md describes.
struct Letters: Embedder {
    let identity = "letters"

    func embed(_ texts: [String]) -> [[Float]] {
        texts.map { text in
            let bytes = text.lowercased().utf8
            return "abcdefghijklmnopqrstuvwxyz".utf8.map { letter in
                Float(bytes.filter { $0 == letter }.count)
            }
        }
    }
}

/// An embedder made of a closure.
struct Custom: Embedder {
    let identity = "custom"
    let vectors: @Sendable ([String]) throws -> [[Float]]

    func embed(_ texts: [String]) throws -> [[Float]] {
        try vectors(texts)
    }
}

extension XCTestCase {
    /// A place for a store, removed when the test ends.
    func newURL() throws -> URL {
        let folder = FileManager.default.temporaryDirectory.appendingPathComponent("\(UUID())")
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        addTeardownBlock { try FileManager.default.removeItem(at: folder) }
        return folder.appendingPathComponent("test.brain")
    }

    func newStore(_ embedder: any Embedder = Letters()) async throws -> Store {
        try await Store.open(newURL(), model: .embedder(embedder))
    }
}

/// Checks that `work` throws an error of the given kind, or of any kind, and returns it.
@discardableResult
func assertThrows(
    _ kind: ErrorKind?, file: StaticString = #filePath, line: UInt = #line,
    _ work: () async throws -> Any
) async -> BrainError? {
    do {
        XCTFail("it returned \(try await work())", file: file, line: line)
    } catch let error as BrainError {
        XCTAssertEqual(error.kind, kind ?? error.kind, error.message, file: file, line: line)
        return error
    } catch {
        XCTFail("it threw \(error)", file: file, line: line)
    }
    return nil
}
