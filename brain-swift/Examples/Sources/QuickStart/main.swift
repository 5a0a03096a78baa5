// Remembers a fact, changes it, and recalls it by meaning.
// Run it with `swift run QuickStart [MODEL_FOLDER]`. Without a folder it downloads the model.

import BrainMemory
import Foundation

let modelFolder = CommandLine.arguments.dropFirst().first.map { URL(fileURLWithPath: $0) }
let file = FileManager.default.temporaryDirectory.appendingPathComponent("\(UUID()).brain")
let store = try await Store.open(file, model: modelFolder.map { .folder($0) } ?? .standard)

let spring = try Date("2024-03-01T00:00:00Z", strategy: .iso8601)
try await store.remember("I build websites in React", key: "stack", validFrom: spring)
try await store.remember("I build websites in Svelte", key: "stack")
try await store.ingest([
    Turn(text: "We adopted a beagle called Miso", session: "monday", speaker: "user")
])

for question in ["Which frontend framework?", "Any pets?"] {
    let recalled = try await store.recall(question, limit: 1)
    print("\(question) \(recalled.hits[0].memory.text) (\(recalled.mode))")
}

let june = try Date("2024-06-01T00:00:00Z", strategy: .iso8601)
let past = try await store.recall("Which frontend framework?", limit: 1, asOf: june)
print("In June 2024: \(past.hits[0].memory.text)")

try await store.close()
try FileManager.default.removeItem(at: file)
