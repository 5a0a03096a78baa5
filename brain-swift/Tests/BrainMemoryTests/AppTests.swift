// What an app relies on: the main thread, suspension, a bundled model and a cap on memory.

import BrainMemory
import XCTest

final class AppTests: XCTestCase {
    private let turns = (0..<600).map { Turn(text: "note \($0)") }

    func testACallFromTheMainActorRunsOffTheMainThread() async throws {
        let embedded = expectation(description: "the embedder was called")
        let store = try await newStore(
            Custom { texts in
                XCTAssertFalse(Thread.isMainThread)
                embedded.fulfill()
                return Letters().embed(texts)
            })
        _ = try await Task { @MainActor in try await store.remember("I like tea") }.value
        await fulfillment(of: [embedded], timeout: 0)
    }

    func testManyTasksShareAStore() async throws {
        let store = try await newStore()
        try await withThrowingTaskGroup(of: Remembered.self) { group in
            for turn in turns.prefix(40) { group.addTask { try await store.remember(turn.text) } }
            try await group.waitForAll()
        }
        let stats = try await store.stats()
        XCTAssertEqual(stats.memories, 40)
    }

    func testACancelledTaskStartsNoOperation() async throws {
        let store = try await newStore()
        let outcome = await Task {
            withUnsafeCurrentTask { $0?.cancel() }
            try await store.remember("I like tea")
        }.result
        XCTAssertThrowsError(try outcome.get()) { XCTAssert($0 is CancellationError) }
        let stats = try await store.stats()
        XCTAssertEqual(stats.memories, 0)
    }

    func testLongWorkReportsProgressUnderASmallCache() async throws {
        let finished = expectation(description: "the last report came")
        finished.assertForOverFulfill = false
        let store = try await Store.open(newURL(), model: .embedder(Letters()), cacheBytes: 1 << 16) {
            if $0 == BrainProgress(task: "embedding", done: 600, total: 600) { finished.fulfill() }
        }
        try await store.ingest(turns)
        await fulfillment(of: [finished], timeout: 0)
        let recalled = try await store.recall("note 417", mode: .fast)
        XCTAssertEqual(recalled.hits.first?.memory.text, "note 417")
    }

    func testABundledModelRecallsByMeaningWithNoDownload() async throws {
        guard let folder = ProcessInfo.processInfo.environment["BRAIN_TEST_BUNDLE"] else {
            throw XCTSkip("set BRAIN_TEST_BUNDLE to a folder written by `brain model bundle`")
        }
        let url = try newURL()
        let store = try await Store.open(
            url, model: .folder(URL(fileURLWithPath: folder)),
            modelCache: url.deletingLastPathComponent(), offline: true)
        try await store.remember("We adopted a beagle")
        try await store.remember("The boiler was serviced")
        let recalled = try await store.recall("Any pets?")
        XCTAssertEqual(recalled.mode, .balanced)
        XCTAssertEqual(recalled.hits.first?.memory.text, "We adopted a beagle")
    }

    #if os(Linux)
        /// A lock lasts only as long as its descriptor.
        func testSuspendClosesEveryDescriptorAndTheNextCallReopens() async throws {
            let store = try await newStore()
            func descriptors() throws -> Int {
                let files = FileManager.default
                return try files.contentsOfDirectory(atPath: "/proc/self/fd")
                    .compactMap { try? files.destinationOfSymbolicLink(atPath: "/proc/self/fd/\($0)") }
                    .filter { $0.hasPrefix(store.url.deletingLastPathComponent().path) }.count
            }
            let memory = try await store.remember("I like tea").memory
            _ = try await store.recall("tea")
            XCTAssertGreaterThan(try descriptors(), 0)

            try await store.suspend()
            XCTAssertEqual(try descriptors(), 0)

            let recalled = try await store.recall("tea")
            XCTAssertEqual(recalled.hits.map(\.memory.id), [memory.id])
        }
    #endif
}
