//! Edits to settings in JSON, which keep their comments, order and layout.

use brain_core::Result;
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use jsonc_parser::json;
use serde_json::Value;

use super::launch::{Server, runs};
use super::{invalid, name_is_taken};
use crate::hook;

const SERVERS: &str = "mcpServers";
const NAME: &str = "brain";
const HOOKS: &str = "hooks";

/// The apps disagree on comments and final commas, but none takes anything looser.
const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(super) fn add_server(text: &str, server: &Server) -> Result<String> {
    add(text, |settings| {
        let entry = object_in(&object_in(settings, SERVERS)?, NAME)?;
        if !entry.properties().is_empty() && !is_our_server(&entry) {
            return Err(name_is_taken());
        }
        if field(&entry, "command") != server.command {
            set(&entry, "command", server.command.as_str().into());
        }
        if field(&entry, "args") != Value::from(server.args.clone()) {
            set(&entry, "args", server.args.clone().into());
        }
        Ok(())
    })
}

pub(super) fn remove_server(text: &str) -> Result<String> {
    remove(text, SERVERS, |servers| {
        let ours =
            servers.get(NAME).filter(|it| it.object_value().is_some_and(|it| is_our_server(&it)));
        ours.into_iter().for_each(|entry| entry.remove());
    })
}

pub(super) fn add_hooks(text: &str, command: &str) -> Result<String> {
    add(text, |settings| {
        let events = object_in(settings, HOOKS)?;
        for event in hook::EVENTS {
            let groups = events.array_value_or_create(event);
            let groups = groups.ok_or_else(|| invalid(format!("{event:?} is not a list")))?;
            let ours: Vec<_> = groups.elements().iter().flat_map(our_hooks).collect();
            if ours.is_empty() {
                let timeout = hook::TIMEOUT_SECONDS;
                let hook = json!({ "type": "command", "command": command, "timeout": timeout });
                groups.append(CstInputValue::Object(vec![(HOOKS.into(), vec![hook].into())]));
            }
            for hook in ours.iter().filter(|hook| field(hook, "command") != command) {
                set(hook, "command", command.into());
            }
        }
        Ok(())
    })
}

pub(super) fn remove_hooks(text: &str) -> Result<String> {
    remove(text, HOOKS, |events| {
        for event in events.properties() {
            let Some(groups) = event.array_value() else { continue };
            let mut had_ours = false;
            for group in groups.elements() {
                let ours = our_hooks(&group);
                had_ours |= !ours.is_empty();
                if !ours.is_empty() && ours.len() == hooks_in(&group).len() {
                    group.remove();
                } else {
                    ours.into_iter().for_each(CstObject::remove);
                }
            }
            if had_ours && is_bare(&groups) {
                event.remove();
            }
        }
    })
}

fn add(text: &str, edit: impl FnOnce(&CstObject) -> Result<()>) -> Result<String> {
    let root = parse(text)?;
    edit(&root.object_value_or_create().ok_or_else(|| invalid("it is not a JSON object"))?)?;
    Ok(root.to_string())
}

/// Takes something out of a section, and the section too if that leaves nothing in it.
fn remove(text: &str, section: &str, edit: impl FnOnce(&CstObject)) -> Result<String> {
    let root = parse(text)?;
    let section = root.object_value().and_then(|settings| settings.get(section));
    if let Some((entries, section)) = section.and_then(|it| Some((it.object_value()?, it))) {
        let was_bare = is_bare(&entries);
        edit(&entries);
        if !was_bare && is_bare(&entries) {
            section.remove();
        }
    }
    Ok(root.to_string())
}

fn parse(text: &str) -> Result<CstRootNode> {
    CstRootNode::parse(text, &SYNTAX).map_err(|cause| invalid(format!("it is not JSON: {cause}")))
}

/// Whether a list or an object holds nothing, not even a comment.
fn is_bare(container: &impl ToString) -> bool {
    container.to_string().chars().all(|c| c.is_whitespace() || "{}[]".contains(c))
}

fn object_in(parent: &CstObject, name: &str) -> Result<CstObject> {
    parent.object_value_or_create(name).ok_or_else(|| invalid(format!("{name:?} is not an object")))
}

fn field(object: &CstObject, name: &str) -> Value {
    object.get(name).and_then(|field| field.value()?.to_serde_value()).unwrap_or_default()
}

fn set(object: &CstObject, name: &str, value: CstInputValue) {
    match object.get(name) {
        Some(field) => field.set_value(value),
        None => drop(object.append(name, value)),
    }
}

fn is_our_server(entry: &CstObject) -> bool {
    let (command, args) = (field(entry, "command"), field(entry, "args"));
    let words = [&command].into_iter().chain(args.as_array().into_iter().flatten());
    runs(words.filter_map(Value::as_str), "mcp")
}

fn hooks_in(group: &CstNode) -> Vec<CstNode> {
    let hooks = group.as_object().and_then(|group| group.array_value(HOOKS));
    hooks.map(|hooks| hooks.elements()).unwrap_or_default()
}

fn our_hooks(group: &CstNode) -> Vec<CstObject> {
    let is_ours = |hook: &CstObject| {
        field(hook, "command").as_str().is_some_and(|line| runs(line.split_whitespace(), "hook"))
    };
    hooks_in(group).iter().filter_map(CstNode::as_object).filter(is_ours).collect()
}
