//! Reads the core's JSON Schemas into an [`Api`], and refuses any shape that it does not know.

use std::collections::BTreeMap;

use brain_core::{Effect, ErrorKind, OPERATIONS, Progress};
use schemars::generate::SchemaSettings;
use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value};

use super::api::{Api, Choice, Field, Operation, Shape, Struct, Word};
use crate::Result;

pub(super) fn read() -> Result<Api> {
    let mut reader = Reader::new();
    let mut operations = Vec::new();
    for operation in OPERATIONS {
        let request = reader.define(operation.request_schema)?;
        let request = reader.read_struct(&request)?;
        for field in &request.fields {
            reader.reach(&field.shape, Direction::In)?;
        }
        let response = reader.define(operation.response_schema)?;
        reader.reach(&Shape::Struct(response.clone()), Direction::Out)?;
        operations.push(Operation {
            name: operation.name.to_owned(),
            doc: one_line(operation.description),
            writes: operation.effect != Effect::Read,
            request,
            response,
        });
    }
    let progress = reader.define(SchemaGenerator::subschema_for::<Progress>)?;
    reader.reach(&Shape::Struct(progress), Direction::Out)?;
    let error_kinds = reader.define(SchemaGenerator::subschema_for::<ErrorKind>)?;
    Ok(Api {
        operations,
        error_kinds: reader.read_choice(&error_kinds)?,
        structs: reader.structs.into_values().collect(),
        choices: reader.choices.into_values().collect(),
    })
}

#[derive(Clone, Copy)]
enum Direction {
    In,
    Out,
}

struct Reader {
    /// Schemas of what the core writes. Every field is required in them, and that list is the only
    /// place where a schema keeps the order of fields.
    generator: SchemaGenerator,
    structs: BTreeMap<String, Struct>,
    choices: BTreeMap<String, Choice>,
}

impl Reader {
    fn new() -> Self {
        let generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
        Self { generator, structs: BTreeMap::new(), choices: BTreeMap::new() }
    }

    /// Adds a type to the definitions, and returns its name.
    fn define(&mut self, schema: fn(&mut SchemaGenerator) -> Schema) -> Result<String> {
        let schema = schema(&mut self.generator).to_value();
        Ok(reference(&schema).ok_or_else(|| unknown(&schema))?.to_owned())
    }

    fn definition(&self, name: &str) -> Result<&Map<String, Value>> {
        let definition = self.generator.definitions().get(name).and_then(Value::as_object);
        definition.ok_or_else(|| format!("{name} has no definition").into())
    }

    /// Records the named types within `shape`, and which way they travel.
    fn reach(&mut self, shape: &Shape, direction: Direction) -> Result<()> {
        if matches!((shape, direction), (Shape::Map(_), Direction::In)) && !shape.is_plain() {
            return Err(format!("the bindings cannot pass in a {shape:?}").into());
        }
        match shape {
            Shape::List(item) | Shape::Map(item) => self.reach(item, direction)?,
            Shape::Choice(name) => {
                self.choices.insert(name.clone(), self.read_choice(name)?);
            }
            Shape::Struct(name) => {
                let found = self.read_struct(name)?;
                let item = self.structs.entry(name.clone()).or_insert_with(|| found.clone());
                let seen = match direction {
                    Direction::In => &mut item.is_input,
                    Direction::Out => &mut item.is_output,
                };
                if !std::mem::replace(seen, true) {
                    found
                        .fields
                        .iter()
                        .try_for_each(|field| self.reach(&field.shape, direction))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn read_struct(&self, name: &str) -> Result<Struct> {
        let definition = self.definition(name)?;
        let keys = ["type", "description", "properties", "required", "additionalProperties"];
        let properties = definition.get("properties").and_then(Value::as_object);
        let order = definition.get("required").and_then(Value::as_array);
        if definition.get("type").is_none_or(|kind| kind != "object")
            || definition.keys().any(|key| !keys.contains(&key.as_str()))
            || properties.map_or(0, Map::len) != order.map_or(0, Vec::len)
        {
            return Err(
                format!("{name} is not a struct whose every field is always written").into()
            );
        }
        let fields = order.into_iter().flatten().filter_map(Value::as_str).map(|field| {
            self.read_field(field, &definition["properties"][field])
                .map_err(|cause| format!("{name}.{field}: {cause}").into())
        });
        Ok(Struct {
            name: name.to_owned(),
            doc: doc(definition.get("description")),
            fields: fields.collect::<Result<_>>()?,
            is_input: false,
            is_output: false,
        })
    }

    fn read_field(&self, name: &str, schema: &Value) -> Result<Field> {
        let inner = without_null(schema);
        Ok(Field {
            name: name.to_owned(),
            doc: doc(schema.get("description")),
            shape: self.read_shape(inner.as_ref().unwrap_or(schema))?,
            optional: inner.is_some(),
        })
    }

    fn read_shape(&self, schema: &Value) -> Result<Shape> {
        let boxed = |inner| self.read_shape(inner).map(Box::new);
        Ok(match (reference(schema), schema["type"].as_str(), schema["format"].as_str()) {
            (Some("Timestamp"), ..) => Shape::Timestamp,
            (Some("Json"), ..) => Shape::Json,
            (Some(name), ..) if self.definition(name)?.contains_key("oneOf") => {
                Shape::Choice(name.to_owned())
            }
            (Some(name), ..) => Shape::Struct(name.to_owned()),
            (_, Some("string"), None) => Shape::Text,
            (_, Some("boolean"), None) => Shape::Boolean,
            (_, Some("integer"), Some("uint32" | "int64")) => Shape::Integer,
            (_, Some("number"), Some("double")) => Shape::Float,
            (_, Some("array"), None) => Shape::List(boxed(&schema["items"])?),
            (_, Some("object"), None) => Shape::Map(boxed(&schema["additionalProperties"])?),
            _ => return Err(unknown(schema).into()),
        })
    }

    fn read_choice(&self, name: &str) -> Result<Choice> {
        let definition = self.definition(name)?;
        let variants = definition.get("oneOf").and_then(Value::as_array);
        let words =
            variants.ok_or_else(|| format!("{name} is not a choice"))?.iter().map(|variant| {
                let word = variant["const"]
                    .as_str()
                    .ok_or_else(|| format!("{name}: {}", unknown(variant)))?;
                Ok(Word { word: word.to_owned(), doc: doc(variant.get("description")) })
            });
        let words = words.collect::<Result<_>>()?;
        Ok(Choice { name: name.to_owned(), doc: doc(definition.get("description")), words })
    }
}

/// The schema of `T`, if this is the schema of `Option<T>`.
fn without_null(schema: &Value) -> Option<Value> {
    if let Some([inner, null]) = schema["anyOf"].as_array().map(Vec::as_slice) {
        return (null["type"] == "null").then(|| inner.clone());
    }
    let [kind, null] = schema["type"].as_array()?.as_slice() else { return None };
    let mut inner = schema.clone();
    inner["type"] = kind.clone();
    (null == "null").then_some(inner)
}

fn reference(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix("#/$defs/")
}

fn unknown(schema: &Value) -> String {
    format!("the bindings have no type for {schema}")
}

fn doc(description: Option<&Value>) -> String {
    one_line(description.and_then(Value::as_str).unwrap_or_default())
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    fn field<T: schemars::JsonSchema>() -> Result<(Shape, bool)> {
        let mut reader = Reader::new();
        let schema = reader.generator.subschema_for::<T>().to_value();
        reader.read_field("field", &schema).map(|field| (field.shape, field.optional))
    }

    #[test]
    fn options_lists_and_maps_are_read() {
        let kinds = Shape::List(Box::new(Shape::Choice("Kind".into())));
        assert_eq!(field::<Option<Vec<brain_core::Kind>>>().unwrap(), (kinds, true));
        let counts = Shape::Map(Box::new(Shape::Integer));
        assert_eq!(field::<HashMap<String, u32>>().unwrap(), (counts, false));
        assert_eq!(field::<Option<brain_core::Timestamp>>().unwrap(), (Shape::Timestamp, true));
    }

    #[test]
    fn shapes_that_some_language_lacks_are_refused() {
        assert!(field::<u64>().is_err());
        assert!(field::<f32>().is_err());
        assert!(field::<(String, bool)>().is_err());
        assert!(field::<Vec<Option<String>>>().is_err());
        assert!(field::<Value>().is_err());
    }
}
