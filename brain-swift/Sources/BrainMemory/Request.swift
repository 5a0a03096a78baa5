import Foundation

/// The arguments of one call, under the core's names for them.
struct Request: Encodable, Sendable {
    private struct Name: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }

        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    private var fields: [(Name, any Encodable & Sendable)] = []

    mutating func set<Value: Encodable & Sendable>(_ name: String, _ value: Value?) {
        if let value { fields.append((Name(stringValue: name), value)) }
    }

    func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: Name.self)
        for (name, value) in fields {
            try container.encode(value, forKey: name)
        }
    }

    func json() throws -> String {
        let encoder = JSONEncoder()
        encoder.dateEncodingStrategy = .custom { date, encoder in
            var container = encoder.singleValueContainer()
            try container.encode(RFC3339.text(for: date))
        }
        do {
            return String(decoding: try encoder.encode(self), as: UTF8.self)
        } catch EncodingError.invalidValue(_, let context) {
            let place = context.codingPath.map(\.stringValue).joined(separator: ".")
            throw BrainError(kind: .invalidInput, message: "\(place): \(context.debugDescription)")
        }
    }
}
