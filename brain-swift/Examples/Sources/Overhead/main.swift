// Swift's side of `cargo xtask overhead`.

import BrainMemory
import Foundation

func say(_ line: String) {
    FileHandle.standardOutput.write(Data("\(line)\n".utf8))
}

func serve(_ store: Store) async throws {
    say("ready")
    while let fields = readLine()?.components(separatedBy: "\t") {
        let mode = Mode(rawValue: fields[0])
        var times: [String] = []
        for query in fields.dropFirst() {
            let start = DispatchTime.now().uptimeNanoseconds
            let recalled = try await store.recall(query, mode: mode)
            times.append(String(DispatchTime.now().uptimeNanoseconds - start))
            precondition(recalled.mode == mode, "the recall fell back: \(recalled.notices)")
        }
        say(times.joined(separator: " "))
    }
}

guard let path = ProcessInfo.processInfo.environment["BRAIN_FILE"] else {
    fatalError("run this through `cargo xtask overhead`")
}
try await serve(Store.open(URL(fileURLWithPath: path)))
