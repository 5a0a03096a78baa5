//! Python: dataclasses, exceptions and keyword methods, laid out as `ruff format` leaves them.

use super::api::{Api, Choice, Field, Operation, Shape, Struct};
use super::text::{fits, is_among, pascal, put, snake, wrap};
use super::{File, NOTICE};

const RESERVED: &str = "and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return self try \
    while with yield";

pub(super) fn files(api: &Api) -> Vec<File> {
    vec![
        File { path: "brain-py/python/brain_memory/types.py", text: types(api) },
        File { path: "brain-py/python/brain_memory/errors.py", text: errors(&api.error_kinds) },
        File { path: "brain-py/python/brain_memory/_decode.py", text: decoders(api) },
        File { path: "brain-py/python/brain_memory/_operations.py", text: operations(api, false) },
        File {
            path: "brain-py/python/brain_memory/_async_operations.py",
            text: operations(api, true),
        },
    ]
}

fn module(doc: &str, imports: &str) -> String {
    format!("# {NOTICE}\n\"\"\"{doc}\"\"\"\n\nfrom __future__ import annotations\n\n{imports}\n")
}

fn exports(out: &mut String, names: impl Iterator<Item = String>) {
    let mut names: Vec<_> = names.collect();
    names.sort();
    put!(out, "\n__all__ = [");
    names.iter().for_each(|name| put!(out, "    \"{name}\","));
    put!(out, "]");
}

fn identifier(name: &str) -> String {
    if is_among(name, RESERVED) { format!("{name}_") } else { name.to_owned() }
}

/// The type of a value that Brain returns. Named types are looked up in `namespace`.
fn returned(shape: &Shape, namespace: &str) -> String {
    match shape {
        Shape::Text => "str".into(),
        Shape::Boolean => "bool".into(),
        Shape::Integer => "int".into(),
        Shape::Float => "float".into(),
        Shape::Timestamp => "datetime".into(),
        Shape::Json => "dict[str, Any]".into(),
        Shape::Choice(name) | Shape::Struct(name) => format!("{namespace}{name}"),
        Shape::List(item) => format!("list[{}]", returned(item, namespace)),
        Shape::Map(item) => format!("dict[str, {}]", returned(item, namespace)),
    }
}

/// The wider type that a caller may pass.
fn accepted(shape: &Shape, namespace: &str) -> String {
    match shape {
        Shape::Timestamp => "datetime | date | str".into(),
        Shape::Json => "Mapping[str, Any]".into(),
        Shape::Struct(name) => format!("{namespace}{name} | Mapping[str, Any]"),
        Shape::List(item) => format!("Sequence[{}]", accepted(item, namespace)),
        Shape::Map(item) => format!("Mapping[str, {}]", accepted(item, namespace)),
        _ => returned(shape, namespace),
    }
}

fn parameter(field: &Field, annotation: &str) -> String {
    let default = if field.optional { " | None = None" } else { "" };
    format!("{}: {annotation}{default}", identifier(&field.name))
}

fn docstring(out: &mut String, indent: &str, doc: &str, heading: &str, fields: &[Field]) {
    let one_line = format!("{indent}\"\"\"{doc}\"\"\"");
    if fields.is_empty() && fits(&one_line) && !doc.ends_with('"') {
        return put!(out, "{one_line}");
    }
    wrap(out, &format!("{indent}\"\"\""), indent, doc);
    if !fields.is_empty() {
        put!(out, "\n{indent}{heading}:");
    }
    for field in fields {
        let first = format!("{indent}    {}: ", identifier(&field.name));
        wrap(out, &first, &format!("{indent}        "), &field.doc);
    }
    put!(out, "{indent}\"\"\"");
}

fn types(api: &Api) -> String {
    let mut out = module(
        "What operations take and return.",
        "from collections.abc import Mapping, Sequence\n\
         from dataclasses import KW_ONLY, dataclass\n\
         from datetime import date, datetime\n\
         from typing import Any, Literal, TypeAlias\n\n\
         from ._record import Record",
    );
    let choices = api.choices.iter().map(|choice| choice.name.clone());
    exports(&mut out, choices.chain(api.structs.iter().map(|item| item.name.clone())));
    for choice in &api.choices {
        put!(out, "\n{}: TypeAlias = Literal[", choice.name);
        choice.words.iter().for_each(|word| put!(out, "    \"{}\",", word.word));
        put!(out, "]");
        wrap(&mut out, "\"\"\"", "", &choice.doc);
        put!(out);
        for word in &choice.words {
            wrap(&mut out, &format!("- `{}`: ", word.word), "  ", &word.doc);
        }
        put!(out, "\"\"\"");
    }
    api.structs.iter().for_each(|item| dataclass(&mut out, item));
    out
}

fn dataclass(out: &mut String, item: &Struct) {
    put!(out, "\n\n@dataclass(slots=True, repr=False)\nclass {}(Record):", item.name);
    docstring(out, "    ", &item.doc, "Attributes", &item.fields);
    put!(out);
    let annotation = if item.is_output { returned } else { accepted };
    let mut keywords_began = false;
    for field in &item.fields {
        let annotation = annotation(&field.shape, "");
        if !item.is_input {
            let none = if field.optional { " | None" } else { "" };
            put!(out, "    {}: {annotation}{none}", identifier(&field.name));
            continue;
        }
        if field.optional && !std::mem::replace(&mut keywords_began, true) {
            put!(out, "    _: KW_ONLY");
        }
        put!(out, "    {}", parameter(field, &annotation));
    }
}

fn errors(kinds: &Choice) -> String {
    let class = |word: &str| format!("{}Error", pascal(word));
    let mut out = module("One exception for each kind of failure.", "from typing import ClassVar");
    exports(
        &mut out,
        kinds.words.iter().map(|kind| class(&kind.word)).chain(["BrainError".into()]),
    );
    put!(out, "\n\nclass BrainError(Exception):");
    put!(out, "    \"\"\"Any failure of Brain. `kind` is its name in every language.\"\"\"\n");
    put!(out, "    kind: ClassVar[str]");
    for kind in &kinds.words {
        let standard = match kind.word.as_str() {
            "invalid_input" | "too_large" => ", ValueError",
            "not_found" => ", LookupError",
            "busy" => ", TimeoutError",
            "io" => ", OSError",
            _ => "",
        };
        put!(out, "\n\nclass {}(BrainError{standard}):", class(&kind.word));
        docstring(&mut out, "    ", &kind.doc, "", &[]);
        put!(out, "\n    kind = \"{}\"", kind.word);
    }
    put!(out, "\n\nBY_KIND: dict[str, type[BrainError]] = {{");
    kinds.words.iter().for_each(|kind| put!(out, "    \"{}\": {},", kind.word, class(&kind.word)));
    put!(out, "}}");
    out
}

fn decoders(api: &Api) -> String {
    let mut out = module(
        "Turns parsed JSON into typed results.",
        "from typing import Any\n\nfrom . import types\nfrom ._wire import parse_time",
    );
    for item in api.outputs() {
        put!(out, "\n\ndef {}(data: Any) -> types.{}:", identifier(&snake(&item.name)), item.name);
        put!(out, "    return types.{}(", item.name);
        for field in &item.fields {
            // By position is faster, but the optional fields of an input are keywords only.
            let keyword = if item.is_input { identifier(&field.name) + "=" } else { String::new() };
            let source = format!("data[\"{}\"]", field.name);
            if field.optional && !field.shape.is_plain() {
                let value = decoded(&field.shape, "value");
                let parts = [
                    format!("{keyword}None"),
                    format!("if (value := {source}) is None"),
                    format!("else {value},"),
                ];
                let line = format!("        {}", parts.join(" "));
                let broken = format!("        {}", parts.join("\n        "));
                put!(out, "{}", if fits(&line) { &line } else { &broken });
            } else {
                put!(out, "        {keyword}{},", decoded(&field.shape, &source));
            }
        }
        put!(out, "    )");
    }
    out
}

fn decoded(shape: &Shape, source: &str) -> String {
    match shape {
        Shape::Timestamp => format!("parse_time({source})"),
        Shape::Struct(name) => format!("{}({source})", identifier(&snake(name))),
        Shape::List(item) if !item.is_plain() => {
            format!("[{} for item in {source}]", decoded(item, "item"))
        }
        Shape::Map(item) if !item.is_plain() => {
            format!("{{key: {} for key, item in {source}.items()}}", decoded(item, "item"))
        }
        _ => source.to_owned(),
    }
}

fn operations(api: &Api, is_async: bool) -> String {
    let (class, def) =
        if is_async { ("AsyncOperations", "async def") } else { ("Operations", "def") };
    let mut out = module(
        "A typed method for each operation.",
        "from abc import ABC, abstractmethod\n\
         from collections.abc import Mapping, Sequence\n\
         from datetime import date, datetime\n\
         from typing import Any\n\n\
         from . import _decode, types",
    );
    put!(out, "\n\nclass {class}(ABC):\n    @abstractmethod");
    put!(out, "    {def} _call(self, operation: str, arguments: Mapping[str, object]) -> Any:");
    put!(out, "        \"\"\"Runs an operation, and returns its answer as parsed JSON.\"\"\"");
    for operation in &api.operations {
        method(&mut out, operation, def, if is_async { "await " } else { "" });
    }
    out
}

fn method(out: &mut String, operation: &Operation, def: &str, wait: &str) {
    let Operation { name, doc, request, response, .. } = operation;
    let declare = |field: &Field| parameter(field, &accepted(&field.shape, "types."));
    put!(out, "\n    {def} {}(\n        self,", identifier(name));
    request.required().for_each(|field| put!(out, "        {},", declare(field)));
    if request.optional().next().is_some() {
        put!(out, "        *,");
    }
    request.optional().for_each(|field| put!(out, "        {},", declare(field)));
    put!(out, "    ) -> types.{response}:");
    docstring(out, "        ", doc, "Args", &request.fields);
    let arguments = if request.fields.is_empty() { "{}" } else { "_arguments" };
    if !request.fields.is_empty() {
        put!(out, "        _arguments = {{");
        for field in &request.fields {
            put!(out, "            \"{}\": {},", field.name, identifier(&field.name));
        }
        put!(out, "        }}");
    }
    put!(out, "        _answer = {wait}self._call(\"{name}\", {arguments})");
    put!(out, "        return _decode.{}(_answer)", identifier(&snake(response)));
}
