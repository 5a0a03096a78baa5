// Whatever goes wrong is a thrown BrainError.

import BrainMemory
import XCTest

final class ErrorTests: XCTestCase {
    func testABadArgumentIsInvalidInputAndStoresNothing() async throws {
        let store = try await newStore()
        let never = Date(timeIntervalSince1970: .nan)
        await assertThrows(.invalidInput) { try await store.remember("tea", confidence: .nan) }
        await assertThrows(.invalidInput) { try await store.remember("tea", validFrom: never) }
        await assertThrows(.invalidInput) {
            try await store.remember("tea", metadata: ["x": .double(.infinity)])
        }
        await assertThrows(.invalidInput) { try await store.recall("tea", limit: -1) }
        let stats = try await store.stats()
        XCTAssertEqual(stats.memories, 0)
    }

    func testABadOptionIsRefusedAndCreatesNothing() async throws {
        let url = try newURL()
        let remote = try XCTUnwrap(URL(string: "memory:test.brain"))
        await assertThrows(.invalidInput) { try await Store.open(remote) }
        await assertThrows(.invalidInput) { try await Store.open(url, cacheBytes: -1) }
        await assertThrows(.invalidInput) { try await Store.open(url, busyTimeout: .nan) }
        await assertThrows(.invalidInput) { try await Store.open(url, timeZone: "Nowhere/Land") }
        await assertThrows(.model) { try await Store.open(url, model: .folder(url)) }
        XCTAssertFalse(FileManager.default.fileExists(atPath: url.path))
    }

    func testAClosedStoreSaysSo() async throws {
        let store = try await newStore()
        try await store.close()
        try await store.close()
        await assertThrows(.closed) { try await store.recall("tea") }
    }

    func testAFileThatIsNotABrainIsRefused() async throws {
        let url = try newURL()
        try Data("a shopping list".utf8).write(to: url)
        await assertThrows(.corrupt) { try await Store.open(url) }
    }

    func testDamageThatMakesTheStorageEnginePanicIsAnError() async throws {
        let store = try await newStore()
        try await store.remember("I like tea")
        try await store.suspend()
        let sound = try Data(contentsOf: store.url)
        try (sound.prefix(4096) + Data(repeating: 0xa5, count: sound.count - 4096)).write(to: store.url)
        await assertThrows(nil) { try await store.recall("tea") }
    }

    func testAnEmbedderThatThrowsOrReturnsNonsenseIsAModelError() async throws {
        struct OverQuota: Error {}
        let throwing = try await newStore(Custom { _ in throw OverQuota() })
        let error = await assertThrows(.model) { try await throwing.remember("I like tea") }
        XCTAssertEqual(error?.message.contains("OverQuota"), true)

        for answer: [[Float]] in [[], [[]], [[.nan]]] {
            let store = try await newStore(Custom { _ in answer })
            await assertThrows(.model) { try await store.remember("I like tea") }
        }
    }
}
