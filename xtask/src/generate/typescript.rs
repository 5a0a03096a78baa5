//! TypeScript: interfaces, unions and Promise methods. Fields are renamed by these tables, never by
//! walking a value, so the keys of a host's metadata stay as they are.

use super::api::{Api, Choice, Field, Operation, Shape, Struct};
use super::text::{camel, fits, is_among, joined, pascal, put, wrap};
use super::{File, NOTICE};

/// Words that cannot name a parameter. Any word may name a property.
const RESERVED: &str = "arguments await break case catch class const continue default delete do \
    else enum export extends false finally for function if import in interface let new null \
    options package private protected public return static super switch this throw true try \
    typeof var void while with yield";

pub(super) fn files(api: &Api) -> Vec<File> {
    vec![
        File { path: "brain-node/ts/generated/types.ts", text: types(api) },
        File { path: "brain-node/ts/generated/names.ts", text: names(api) },
        File { path: "brain-node/ts/generated/decode.ts", text: decoders(api) },
        File { path: "brain-node/ts/generated/operations.ts", text: operations(api) },
    ]
}

fn module(imports: &str) -> String {
    format!("// {NOTICE}\n\n{imports}\n")
}

/// Adds a comment of one or more paragraphs, each on its own lines.
fn comment(out: &mut String, api: &Api, indent: &str, paragraphs: &[String]) {
    let paragraphs: Vec<_> = paragraphs.iter().map(|text| api.rename_in(text, camel)).collect();
    let one_line = format!("{indent}/** {} */", paragraphs.join(" "));
    if paragraphs.len() == 1 && fits(&one_line) {
        return put!(out, "{one_line}");
    }
    put!(out, "{indent}/**");
    let margin = format!("{indent} * ");
    paragraphs.iter().for_each(|text| wrap(out, &margin, &margin, text));
    put!(out, "{indent} */");
}

/// The type of a value that Brain returns. Named types are looked up in `namespace`.
fn returned(shape: &Shape, namespace: &str) -> String {
    match shape {
        Shape::Text => "string".into(),
        Shape::Boolean => "boolean".into(),
        Shape::Integer | Shape::Float => "number".into(),
        Shape::Timestamp => "Date".into(),
        Shape::Json => format!("{namespace}JsonObject"),
        Shape::Choice(name) | Shape::Struct(name) => format!("{namespace}{name}"),
        Shape::List(item) => format!("{}[]", returned(item, namespace)),
        Shape::Map(item) => format!("Record<string, {}>", returned(item, namespace)),
    }
}

/// The wider type that a caller may pass.
fn accepted(api: &Api, shape: &Shape, namespace: &str) -> String {
    match shape {
        Shape::Timestamp => "Date | string".into(),
        Shape::Struct(name) if api.outputs().any(|item| item.name == *name) => {
            format!("{namespace}{name}Input")
        }
        Shape::List(item) => format!("ReadonlyArray<{}>", accepted(api, item, namespace)),
        _ => returned(shape, namespace),
    }
}

fn options_name(operation: &Operation) -> Option<String> {
    operation.request.optional().next().map(|_| format!("{}Options", pascal(&operation.name)))
}

fn types(api: &Api) -> String {
    let mut out = module(
        "/** Any value that JSON can hold. */\n\
         export type JsonValue = string | number | boolean | null | readonly JsonValue[] | JsonObject;\n\n\
         /** An object whose keys belong to you. Brain never renames them. */\n\
         export type JsonObject = { readonly [key: string]: JsonValue };",
    );
    api.choices.iter().chain([&api.error_kinds]).for_each(|choice| union(&mut out, api, choice));
    for item in api.outputs() {
        interface(&mut out, api, &item.name, &item.doc, item.fields.iter(), |field| {
            format!(
                ": {}{}",
                returned(&field.shape, ""),
                if field.optional { " | null" } else { "" }
            )
        });
    }
    let input = |field: &Field| match accepted(api, &field.shape, "") {
        annotation if field.optional => format!("?: {annotation} | null | undefined"),
        annotation => format!(": {annotation}"),
    };
    for item in api.inputs() {
        let name = accepted(api, &Shape::Struct(item.name.clone()), "");
        interface(&mut out, api, &name, &item.doc, item.fields.iter(), input);
    }
    for operation in &api.operations {
        if let Some(name) = options_name(operation) {
            let doc = format!("The options of `{}`.", operation.name);
            interface(&mut out, api, &name, &doc, operation.request.optional(), input);
        }
    }
    out
}

fn union(out: &mut String, api: &Api, choice: &Choice) {
    let words = choice.words.iter().map(|word| format!("- `{}`: {}", word.word, word.doc));
    put!(out);
    comment(out, api, "", &[choice.doc.clone()].into_iter().chain(words).collect::<Vec<_>>());
    let words = choice.words.iter().map(|word| format!("\n  | \"{}\"", word.word));
    put!(out, "export type {} ={};", choice.name, joined(words, ""));
}

fn interface<'a>(
    out: &mut String,
    api: &Api,
    name: &str,
    doc: &str,
    fields: impl Iterator<Item = &'a Field>,
    annotation: impl Fn(&Field) -> String,
) {
    put!(out);
    comment(out, api, "", &[doc.to_owned()]);
    put!(out, "export interface {name} {{");
    for field in fields {
        comment(out, api, "  ", std::slice::from_ref(&field.doc));
        put!(out, "  {}{};", camel(&field.name), annotation(field));
    }
    put!(out, "}}");
}

fn names(api: &Api) -> String {
    let mut out = module("import type { Names } from \"../wire.js\";");
    let requests = api.operations.iter().map(|operation| &operation.request);
    let mut tables: Vec<&Struct> = api.inputs().chain(requests).collect();
    tables.sort_by_key(|item| &item.name);
    tables.dedup_by_key(|item| &item.name);
    for item in tables {
        put!(out, "\nexport const {}Names: Names = {{", item.name);
        for Field { name, shape, .. } in &item.fields {
            match shape.innermost() {
                Shape::Struct(inner) => {
                    put!(out, "  {}: [\"{name}\", () => {inner}Names],", camel(name))
                }
                _ => put!(out, "  {}: [\"{name}\"],", camel(name)),
            }
        }
        put!(out, "}};");
    }
    out
}

fn decoders(api: &Api) -> String {
    let mut out = module(
        "import type { Parsed } from \"../wire.js\";\nimport type * as types from \"./types.js\";",
    );
    for Struct { name, fields, .. } in api.outputs() {
        put!(out, "\nexport function to{name}(data: Parsed): types.{name} {{\n  return {{");
        for field in fields {
            let source = format!("data.{}", field.name);
            let mut value = decoded(&field.shape, &source);
            if field.optional && !field.shape.is_plain() {
                value = format!("{source} === null ? null : {value}");
            }
            put!(out, "    {}: {value},", camel(&field.name));
        }
        put!(out, "  }};\n}}");
    }
    out
}

fn decoded(shape: &Shape, source: &str) -> String {
    match shape {
        Shape::Timestamp => format!("new Date({source})"),
        Shape::Struct(name) => format!("to{name}({source})"),
        Shape::List(item) if !item.is_plain() => {
            format!("{source}.map((item: Parsed) => {})", decoded(item, "item"))
        }
        Shape::Map(item) if !item.is_plain() => format!(
            "Object.fromEntries(Object.entries<Parsed>({source}).map(([key, item]) => [key, {}]))",
            decoded(item, "item")
        ),
        _ => source.to_owned(),
    }
}

fn operations(api: &Api) -> String {
    let mut out = module(
        "import { encode, type Parsed } from \"../wire.js\";\n\
         import * as decode from \"./decode.js\";\n\
         import * as names from \"./names.js\";\n\
         import type * as types from \"./types.js\";",
    );
    put!(out, "\n/** A typed method for each operation. */\nexport abstract class Operations {{");
    put!(out, "  /** Runs an operation on a request in JSON, and returns its answer parsed. */");
    put!(out, "  protected abstract call(operation: string, request: string): Promise<Parsed>;");
    api.operations.iter().for_each(|operation| method(&mut out, api, operation));
    put!(out, "}}");
    out
}

fn method(out: &mut String, api: &Api, operation: &Operation) {
    let Operation { name, doc, request, response, .. } = operation;
    let (mut docs, mut parameters, mut properties) = (vec![doc.clone()], Vec::new(), Vec::new());
    for field in request.required() {
        let property = camel(&field.name);
        let is_reserved = is_among(&property, RESERVED);
        let parameter = if is_reserved { format!("{property}_") } else { property.clone() };
        docs.push(format!("@param {parameter} {}", field.doc));
        parameters.push(format!("{parameter}: {}", accepted(api, &field.shape, "types.")));
        properties.push(if is_reserved {
            format!(" {property}: {parameter}")
        } else {
            format!(" {property}")
        });
    }
    let options = options_name(operation);
    parameters.extend(options.iter().map(|options| format!("options: types.{options} = {{}}")));
    let required = if properties.is_empty() { String::new() } else { properties.join(",") + " " };
    let options = if options.is_some() { "options" } else { "{}" };

    put!(out);
    comment(out, api, "  ", &docs);
    put!(out, "  async {}({}): Promise<types.{response}> {{", camel(name), parameters.join(", "));
    put!(
        out,
        "    const _request = encode(names.{}Names, {{{required}}}, {options});",
        request.name
    );
    put!(out, "    return decode.to{response}(await this.call(\"{name}\", _request));\n  }}");
}
