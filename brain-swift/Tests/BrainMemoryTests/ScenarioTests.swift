// Runs scenarios/ through the typed methods. Its README gives the format.

import BrainMemory
import XCTest

private struct Scenario: Decodable {
    struct Step: Decodable {
        let op: String
        let args: [String: JSONValue]
        let `as`: String?
        let expect: JSONValue?
        let error: ErrorKind?
        let name: String?
    }

    let steps: [Step]
}

struct ScenarioError: Error {
    let message: String

    init(_ message: String) { self.message = message }
}

/// A step's arguments, which the generated `dispatch` takes as the types that a method asks for.
struct Arguments {
    let fields: [String: JSONValue]

    func take<Value: Decodable>(_ name: String) throws -> Value {
        try convert([fields[name] ?? .null], to: [Value].self)[0]
    }
}

private func convert<Value: Decodable>(_ value: some Encodable, to: Value.Type) throws -> Value {
    try JSONDecoder().decode(Value.self, from: JSONEncoder().encode(value))
}

private func child(_ value: JSONValue, _ key: String) -> JSONValue {
    switch (value, Int(key)) {
    case (.object(let fields), _): return fields[key] ?? .null
    case (.array(let items), let index?) where items.indices.contains(index): return items[index]
    default: return .null
    }
}

/// Replaces references with what they stand for, and times with the way that `Date` encodes.
private func resolve(_ value: JSONValue, _ kept: [String: JSONValue]) throws -> JSONValue {
    switch value {
    case .array(let items):
        return .array(try items.map { try resolve($0, kept) })
    case .object(var fields):
        for (key, item) in fields where key != "metadata" { fields[key] = try resolve(item, kept) }
        return .object(fields)
    case .string(let text) where text.hasPrefix("$"):
        return text.dropFirst().components(separatedBy: ".").reduce(.object(kept), child)
    case .string(let text) where text.hasSuffix("Z"):
        let style = Date.ISO8601FormatStyle(includingFractionalSeconds: text.contains("."))
        guard let date = try? style.parse(text) else { return value }
        return try convert(date, to: JSONValue.self)
    default:
        return value
    }
}

private func assertHolds(_ actual: JSONValue, _ expected: JSONValue, _ place: String) {
    switch (actual, expected) {
    case (.object, .object(let fields)) where !place.hasSuffix(".metadata"):
        for (key, item) in fields { assertHolds(child(actual, key), item, "\(place).\(key)") }
    case (.array(let found), .array(let items)) where found.count == items.count:
        for index in items.indices { assertHolds(found[index], items[index], "\(place).\(index)") }
    default:
        XCTAssertEqual(actual, expected, place)
    }
}

final class ScenarioTests: XCTestCase {
    func testEveryScenarioHolds() async throws {
        let folder = repository.appendingPathComponent("scenarios")
        let files = try FileManager.default
            .contentsOfDirectory(at: folder, includingPropertiesForKeys: nil)
            .filter { $0.pathExtension == "json" }
        XCTAssertFalse(files.isEmpty)
        for file in files { try await play(file) }
    }

    private func play(_ file: URL) async throws {
        let scenario = try JSONDecoder().decode(Scenario.self, from: Data(contentsOf: file))
        let store = try await newStore()
        var kept: [String: JSONValue] = ["scratch": .string(store.url.path + ".scratch")]
        for (index, step) in scenario.steps.enumerated() {
            let place = "\(file.lastPathComponent) step \(index)"
            let fields = try convert(resolve(.object(step.args), kept), to: [String: JSONValue].self)
            do {
                let handle = try step.as.map(store.asActor) ?? store
                let typed = try await dispatch(step.op, Arguments(fields: fields), to: handle)
                let answer = try convert(typed, to: JSONValue.self)
                XCTAssertNil(step.error, place)
                assertHolds(answer, try resolve(step.expect ?? [:], kept), place)
                if let name = step.name { kept[name] = answer }
            } catch let error as BrainError {
                XCTAssertEqual(error.kind, step.error, "\(place): \(error)")
            }
        }
    }
}
