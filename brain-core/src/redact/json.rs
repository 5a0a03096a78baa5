//! Masks JSON values, where an object key plays the part of a setting's name.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::names::{self, Meaning};
use super::values::{after_auth_scheme, is_secret_literal};
use super::{KEY_MASK, mask};

/// Masks every string and object key at any depth, and the values of keys that name a secret.
pub(crate) fn mask_json(value: &mut Value) {
    let mut pending = vec![(value, None)];
    while let Some((value, meaning)) = pending.pop() {
        let inherited = meaning.filter(|meaning: &Meaning| meaning.is_certain());
        match value {
            Value::String(text) => mask_string(text, meaning),
            Value::Number(_) if inherited.is_some() => *value = KEY_MASK.into(),
            Value::Array(items) => pending.extend(items.iter_mut().map(|item| (item, meaning))),
            Value::Object(fields) => {
                mask_keys(fields);
                pending.extend(fields.iter_mut().map(|(key, value)| {
                    let inherited = inherited.filter(|_| !names::is_descriptive(key));
                    (value, inherited.or_else(|| names::meaning(key)))
                }));
            }
            _ => {}
        }
    }
}

fn mask_string(text: &mut String, meaning: Option<Meaning>) {
    if let Some(meaning) = meaning {
        if meaning == Meaning::Authorization
            && let Some(span) = after_auth_scheme(text, 0)
        {
            text.replace_range(span, KEY_MASK);
        } else if is_secret_literal(meaning, text) {
            KEY_MASK.clone_into(text);
        }
    }
    if let Cow::Owned(masked) = mask(text) {
        *text = masked;
    }
}

/// Renames the keys that hold a credential. One that would collide gets a number.
fn mask_keys(fields: &mut Map<String, Value>) {
    let renames: Vec<(String, String)> = fields
        .keys()
        .filter_map(|key| match mask(key) {
            Cow::Owned(masked) => Some((key.clone(), masked)),
            Cow::Borrowed(_) => None,
        })
        .collect();
    // One counter for the whole object, so that many collisions stay linear.
    let mut number = 1;
    for (key, masked) in renames {
        let mut name = masked.clone();
        while fields.contains_key(&name) {
            number += 1;
            name = format!("{masked} ({number})");
        }
        if let Some(value) = fields.remove(&key) {
            fields.insert(name, value);
        }
    }
}
