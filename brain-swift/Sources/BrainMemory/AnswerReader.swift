import Foundation

/// Reads an answer from the core straight into typed values. `JSONDecoder` would take longer than
/// the recall itself.
///
/// It knows only the JSON that the core writes: no spaces, and every field of a struct, in order.
struct AnswerReader {
    private let bytes: UnsafeRawBufferPointer
    private var position = 0

    static func read<Answer: Readable>(_ data: Data) throws -> Answer {
        try data.withUnsafeBytes { bytes in
            var reader = AnswerReader(bytes: bytes)
            return try Answer(reading: &reader)
        }
    }

    private init(bytes: UnsafeRawBufferPointer) {
        self.bytes = bytes
    }

    /// The next byte, or zero at the end.
    var next: UInt8 { position < bytes.count ? bytes[position] : 0 }

    /// The likely cause is a library that was built from other sources than this package.
    var mismatch: BrainError {
        BrainError(
            kind: .internal,
            message: "an answer is not as expected at byte \(position); rebuild Brain's library")
    }

    /// Passes over `text` if it comes next.
    mutating func skip(_ text: StaticString) -> Bool {
        let length = text.utf8CodeUnitCount
        guard length <= bytes.count - position, let start = bytes.baseAddress,
            memcmp(start + position, text.utf8Start, length) == 0
        else { return false }
        position += length
        return true
    }

    mutating func expect(_ text: StaticString) throws {
        guard skip(text) else { throw mismatch }
    }

    /// Reads the value that follows `prefix`, such as `,"name":`.
    mutating func value<Value: Readable>(after prefix: StaticString) throws -> Value {
        try expect(prefix)
        return try Value(reading: &self)
    }

    /// Calls `readItem` at each item of an array or an object.
    mutating func items(
        from open: StaticString, to close: StaticString,
        _ readItem: (inout AnswerReader) throws -> Void
    ) throws {
        try expect(open)
        if skip(close) { return }
        repeat { try readItem(&self) } while skip(",")
        try expect(close)
    }

    /// The bytes up to the first for which `isEnd` holds.
    mutating func run(until isEnd: (UInt8) -> Bool) -> UnsafeRawBufferPointer {
        let start = position
        while position < bytes.count, !isEnd(bytes[position]) { position += 1 }
        return UnsafeRawBufferPointer(rebasing: bytes[start..<position])
    }

    mutating func number() -> String {
        let digits = run { $0 == ascii(",") || $0 == ascii("]") || $0 == ascii("}") }
        return String(decoding: digits, as: UTF8.self)
    }

    mutating func string() throws -> String {
        try expect("\"")
        var text = unescapedRun()
        while skip("\\") {
            text.unicodeScalars.append(Unicode.Scalar(try escapedByte()))
            text += unescapedRun()
        }
        try expect("\"")
        return text
    }

    private mutating func unescapedRun() -> String {
        String(decoding: run { $0 == ascii("\"") || $0 == ascii("\\") }, as: UTF8.self)
    }

    /// The core escapes only quotes, backslashes and control characters.
    private mutating func escapedByte() throws -> UInt8 {
        if skip("\"") { return ascii("\"") }
        if skip("\\") { return ascii("\\") }
        if skip("n") { return ascii("\n") }
        if skip("r") { return ascii("\r") }
        if skip("t") { return ascii("\t") }
        if skip("b") { return 0x08 }
        if skip("f") { return 0x0c }
        try expect("u00")
        let digits = String(decoding: bytes[position...].prefix(2), as: UTF8.self)
        guard digits.utf8.count == 2, let byte = UInt8(digits, radix: 16) else { throw mismatch }
        position += 2
        return byte
    }
}

func ascii(_ character: Unicode.Scalar) -> UInt8 {
    UInt8(ascii: character)
}
