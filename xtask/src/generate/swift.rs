//! Swift: structs, enums and async methods with default arguments.

use super::api::{Api, Choice, Field, Operation, Shape, Struct};
use super::text::{camel, is_among, joined, put, wrap};
use super::{File, NOTICE};

const RESERVED: &str = "as break case catch class continue default defer do else enum extension \
    fallthrough false for func guard if import in init inout internal is let nil operator private \
    protocol public repeat rethrows return self static struct subscript super switch throw throws \
    true try typealias var where while";

pub(super) fn files(api: &Api) -> Vec<File> {
    vec![
        File { path: "brain-swift/Sources/BrainMemory/Generated/Types.swift", text: types(api) },
        File {
            path: "brain-swift/Sources/BrainMemory/Generated/Operations.swift",
            text: operations(api),
        },
        File {
            path: "brain-swift/Sources/BrainMemory/Generated/Readers.swift",
            text: readers(api),
        },
        File {
            path: "brain-swift/Tests/BrainMemoryTests/Generated/Dispatch.swift",
            text: dispatch(api),
        },
    ]
}

fn module(imports: &str) -> String {
    format!("// {NOTICE}\n\n{imports}\n")
}

fn comment(out: &mut String, api: &Api, indent: &str, text: &str) {
    let margin = format!("{indent}/// ");
    wrap(out, &margin, &margin, &api.rename_in(text, camel));
}

fn identifier(name: &str) -> String {
    let name = camel(name);
    if is_among(&name, RESERVED) { format!("`{name}`") } else { name }
}

/// Keeps clear of Foundation's names, which every app imports.
fn type_name(name: &str) -> String {
    let is_taken = is_among(name, "Data Date Locale Notification Operation Progress Result Task");
    if is_taken { format!("Brain{name}") } else { name.to_owned() }
}

fn annotation(shape: &Shape) -> String {
    match shape {
        Shape::Text => "String".into(),
        Shape::Boolean => "Bool".into(),
        Shape::Integer => "Int".into(),
        Shape::Float => "Double".into(),
        Shape::Timestamp => "Date".into(),
        Shape::Json => "[String: JSONValue]".into(),
        Shape::Choice(name) | Shape::Struct(name) => type_name(name),
        Shape::List(item) => format!("[{}]", annotation(item)),
        Shape::Map(item) => format!("[String: {}]", annotation(item)),
    }
}

fn declaration(field: &Field) -> String {
    let mark = if field.optional { "?" } else { "" };
    format!("{}: {}{mark}", identifier(&field.name), annotation(&field.shape))
}

fn parameter(field: &Field) -> String {
    declaration(field) + if field.optional { " = nil" } else { "" }
}

/// Items one to a line, for the inside of brackets that close at `indent`.
fn listed(items: impl Iterator<Item = String>, indent: &str) -> String {
    let lines = joined(items.map(|item| format!("\n{indent}    {item}")), ",");
    if lines.is_empty() { lines } else { format!("{lines}\n{indent}") }
}

fn case(name: &str) -> String {
    match camel(name) {
        // For an optional argument Swift would read `.none` as nil, and so as the default.
        _ if name == "none" => "case nothing = \"none\"".to_owned(),
        same if same == name => format!("case {}", identifier(name)),
        _ => format!("case {} = \"{name}\"", identifier(name)),
    }
}

fn types(api: &Api) -> String {
    let mut out = module("import Foundation");
    for choice in api.choices.iter().chain([&api.error_kinds]) {
        enumeration(&mut out, api, choice);
    }
    api.structs.iter().for_each(|item| structure(&mut out, api, item));
    out
}

fn enumeration(out: &mut String, api: &Api, choice: &Choice) {
    put!(out);
    comment(out, api, "", &choice.doc);
    put!(
        out,
        "public enum {}: String, Codable, CaseIterable, Sendable {{",
        type_name(&choice.name)
    );
    for word in &choice.words {
        comment(out, api, "    ", &word.doc);
        put!(out, "    {}", case(&word.word));
    }
    put!(out, "}}");
}

fn structure(out: &mut String, api: &Api, item: &Struct) {
    let has_id = item.required().any(|field| field.name == "id");
    let identifiable = if has_id && !item.is_input { "Identifiable, " } else { "" };
    put!(out);
    comment(out, api, "", &item.doc);
    put!(
        out,
        "public struct {}: Codable, Hashable, {identifiable}Sendable {{",
        type_name(&item.name)
    );
    for field in &item.fields {
        comment(out, api, "    ", &field.doc);
        put!(out, "    public var {}", declaration(field));
    }
    put!(out, "\n    public init({}) {{", listed(item.fields.iter().map(parameter), "    "));
    for field in &item.fields {
        put!(out, "        self.{0} = {0}", identifier(&field.name));
    }
    put!(out, "    }}\n\n    enum CodingKeys: String, CodingKey {{");
    item.fields.iter().for_each(|field| put!(out, "        {}", case(&field.name)));
    put!(out, "    }}\n}}");
}

/// How `AnswerReader` builds each type that Brain returns.
fn readers(api: &Api) -> String {
    let mut out = format!("// {NOTICE}\n\n");
    for choice in &api.choices {
        put!(out, "extension {}: Readable {{}}", type_name(&choice.name));
    }
    for item in api.outputs() {
        put!(out, "\nextension {}: Readable {{", type_name(&item.name));
        put!(out, "    init(reading reader: inout AnswerReader) throws {{");
        for (index, Field { name, .. }) in item.fields.iter().enumerate() {
            let prefix = format!("{}\"{name}\":", if index == 0 { '{' } else { ',' });
            put!(
                out,
                "        self.{} = try reader.value(after: #\"{prefix}\"#)",
                identifier(name)
            );
        }
        put!(out, "        try reader.expect(\"}}\")\n    }}\n}}");
    }
    out
}

/// A method's subject goes without a label, as in `recall("my stack")`.
fn is_unlabelled(index: usize, field: &Field) -> bool {
    index == 0 && !field.optional
}

fn operations(api: &Api) -> String {
    let mut out = module("import Foundation");
    out.push_str("\nextension Store {");
    api.operations.iter().for_each(|operation| method(&mut out, api, operation));
    put!(out, "}}");
    out
}

fn method(out: &mut String, api: &Api, operation: &Operation) {
    let Operation { name, doc, writes, request, response } = operation;
    put!(out);
    comment(out, api, "    ", doc);
    if !request.fields.is_empty() {
        put!(out, "    ///\n    /// - Parameters:");
    }
    for field in &request.fields {
        let first = format!("    ///   - {}: ", camel(&field.name));
        wrap(out, &first, "    ///     ", &api.rename_in(&field.doc, camel));
    }
    if *writes {
        put!(out, "    @discardableResult");
    }
    let parameters = request.fields.iter().enumerate().map(|(index, field)| {
        format!("{}{}", if is_unlabelled(index, field) { "_ " } else { "" }, parameter(field))
    });
    let (parameters, response) = (listed(parameters, "    "), type_name(response));
    put!(out, "    public func {}({parameters}) async throws -> {response} {{", identifier(name));
    put!(
        out,
        "        {} _request = Request()",
        if request.fields.is_empty() { "let" } else { "var" }
    );
    for field in &request.fields {
        put!(out, "        _request.set(\"{}\", {})", field.name, identifier(&field.name));
    }
    put!(out, "        return try await call(\"{name}\", _request)\n    }}");
}

/// Swift cannot call a method by name, so the scenario runner needs this switch.
fn dispatch(api: &Api) -> String {
    let mut out = module("import BrainMemory");
    put!(out, "\n/// Calls the public method for `operation`.");
    put!(
        out,
        "func dispatch(_ operation: String, _ arguments: Arguments, to store: Store) async throws"
    );
    put!(out, "    -> any Encodable\n{{\n    switch operation {{");
    for Operation { name, request, .. } in &api.operations {
        let arguments = request.fields.iter().enumerate().map(|(index, field)| {
            let label =
                if is_unlabelled(index, field) { String::new() } else { camel(&field.name) + ": " };
            format!("{label}arguments.take(\"{}\")", field.name)
        });
        put!(out, "    case \"{name}\":");
        put!(
            out,
            "        return try await store.{}({})",
            identifier(name),
            listed(arguments, "        ")
        );
    }
    put!(
        out,
        "    default:\n        throw ScenarioError(\"there is no operation \\(operation)\")\n    }}\n}}"
    );
    out
}
