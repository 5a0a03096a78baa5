import Foundation

/// Times as the core writes them. Foundation's formatters drop microseconds, and are slow.
enum RFC3339 {
    /// Seconds since 1970, from the year 1 to 9999. `Date.distantPast` lies just outside.
    private static let supported = -62_135_596_800.0...253_402_207_200.0

    static func text(for date: Date) throws -> String {
        guard !date.timeIntervalSince1970.isNaN else {
            throw BrainError(kind: .invalidInput, message: "a date is NaN")
        }
        let time = min(max(date.timeIntervalSince1970, supported.lowerBound), supported.upperBound)
        let micros = Int(((time - time.rounded(.down)) * 1e6).rounded())
        var seconds = time_t(time.rounded(.down)) + micros / 1_000_000
        var parts = tm()
        gmtime_r(&seconds, &parts)
        return String(
            format: "%04d-%02d-%02dT%02d:%02d:%02d.%06dZ", parts.tm_year + 1900, parts.tm_mon + 1,
            parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec, Int32(micros % 1_000_000))
    }

    /// Reads `2024-03-09T14:30:00`, any fraction, and then `Z` or an offset such as `+09:00`.
    static func date(from text: UnsafeRawBufferPointer) throws -> Date {
        let isUTC = text.last == UInt8(ascii: "Z")
        let zone = text.count - (isUTC ? 1 : 6)
        guard (19...29).contains(zone) else {
            throw BrainError(kind: .internal, message: "an answer holds a malformed time")
        }
        func number(at start: Int, digits: Int = 2) -> Int {
            var value = 0
            for index in start..<start + digits { value = value * 10 + Int(text[index] & 15) }
            return value
        }
        let day = days(year: number(at: 0, digits: 4), month: number(at: 5), day: number(at: 8))
        var seconds = day * 86_400 + number(at: 11) * 3600 + number(at: 14) * 60 + number(at: 17)
        if !isUTC {
            let offset = number(at: zone + 1) * 3600 + number(at: zone + 4) * 60
            seconds += text[zone] == UInt8(ascii: "-") ? offset : -offset
        }
        let places = max(zone - 20, 0)
        let fraction = Double(number(at: 20, digits: places)) / pow(10, Double(places))
        return Date(timeIntervalSince1970: Double(seconds) + fraction)
    }

    /// Days since 1970. Years are counted from March, which puts the leap day last.
    private static func days(year: Int, month: Int, day: Int) -> Int {
        let (year, month) = month > 2 ? (year, month - 3) : (year - 1, month + 9)
        let leapDays = year / 4 - year / 100 + year / 400
        return year * 365 + leapDays + (153 * month + 2) / 5 + day - 719_469
    }
}
