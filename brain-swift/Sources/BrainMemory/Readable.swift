import Foundation

/// A value that an answer may hold. The conformances of structs and choices are generated.
protocol Readable {
    init(reading reader: inout AnswerReader) throws
}

extension Readable where Self: RawRepresentable, RawValue == String {
    init(reading reader: inout AnswerReader) throws {
        guard let choice = Self(rawValue: try reader.string()) else { throw reader.mismatch }
        self = choice
    }
}

extension String: Readable {
    init(reading reader: inout AnswerReader) throws {
        self = try reader.string()
    }
}

extension Bool: Readable {
    init(reading reader: inout AnswerReader) throws {
        self = reader.skip("true")
        if !self { try reader.expect("false") }
    }
}

extension Int: Readable {
    init(reading reader: inout AnswerReader) throws {
        guard let number = Int(reader.number()) else { throw reader.mismatch }
        self = number
    }
}

extension Double: Readable {
    init(reading reader: inout AnswerReader) throws {
        guard let number = Double(reader.number()) else { throw reader.mismatch }
        self = number
    }
}

extension Date: Readable {
    init(reading reader: inout AnswerReader) throws {
        try reader.expect("\"")
        self = try RFC3339.date(from: reader.run { $0 == ascii("\"") })
        try reader.expect("\"")
    }
}

extension Optional: Readable where Wrapped: Readable {
    init(reading reader: inout AnswerReader) throws {
        self = reader.skip("null") ? .none : .some(try Wrapped(reading: &reader))
    }
}

extension Array: Readable where Element: Readable {
    init(reading reader: inout AnswerReader) throws {
        self = []
        try reader.items(from: "[", to: "]") { append(try Element(reading: &$0)) }
    }
}

extension Dictionary: Readable where Key == String, Value: Readable {
    init(reading reader: inout AnswerReader) throws {
        self = [:]
        try reader.items(from: "{", to: "}") { reader in
            let key = try reader.string()
            updateValue(try reader.value(after: ":"), forKey: key)
        }
    }
}

extension JSONValue: Readable {
    init(reading reader: inout AnswerReader) throws {
        switch reader.next {
        case ascii("\""): self = .string(try reader.string())
        case ascii("["): self = .array(try Array(reading: &reader))
        case ascii("{"): self = .object(try Dictionary(reading: &reader))
        case ascii("t"), ascii("f"): self = .bool(try Bool(reading: &reader))
        case ascii("n"):
            try reader.expect("null")
            self = .null
        default:
            let text = reader.number()
            guard let number = Int(text).map(Self.int) ?? Double(text).map(Self.double) else {
                throw reader.mismatch
            }
            self = number
        }
    }
}
