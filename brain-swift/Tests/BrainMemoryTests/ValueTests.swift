// Swift's own values go in and come out.

import BrainMemory
import XCTest

final class ValueTests: XCTestCase {
    func testDatesKeepTheirInstantToTheMicrosecond() async throws {
        let store = try await newStore()
        for seconds in [0, -0.25, 951_782_400, 1_709_994_600.000_123, 1.999_999_9, -11_644_473_600] {
            let date = Date(timeIntervalSince1970: seconds)
            let memory = try await store.remember("note \(seconds)", validFrom: date).memory
            XCTAssertEqual(memory.validFrom.timeIntervalSince1970, seconds, accuracy: 1e-6)
        }
    }

    func testTheDistantPastAndFutureAreAccepted() async throws {
        let store = try await newStore()
        let always = try await store.remember("always", validFrom: .distantPast, validUntil: .distantFuture)
        XCTAssertEqual(always.memory.status, .active)
        XCTAssertEqual(always.memory.validUntil, .distantFuture)
    }

    func testAnyTextAndMetadataComeBackEqual() async throws {
        let store = try await newStore()
        let text = "a\u{0}b \u{1f} \u{8}\u{c}\r / \\ \" é 🚲 z"
        let metadata: [String: JSONValue] = [
            text: [.int(.max), .int(.min), 1e-7, 1.5e300, -0.1, .null, false, [], [:]]
        ]
        let memory = try await store.remember(text, metadata: metadata).memory
        XCTAssertEqual(memory.text, text)
        XCTAssertEqual(memory.metadata, metadata)
    }
}
