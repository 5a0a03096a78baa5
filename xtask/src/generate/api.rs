//! The core's API, in the few shapes that every language can express.

pub(super) struct Api {
    pub(super) operations: Vec<Operation>,
    /// By name. A request is not among them, since its fields become a method's parameters.
    pub(super) structs: Vec<Struct>,
    /// By name.
    pub(super) choices: Vec<Choice>,
    pub(super) error_kinds: Choice,
}

pub(super) struct Operation {
    pub(super) name: String,
    pub(super) doc: String,
    pub(super) writes: bool,
    pub(super) request: Struct,
    /// The name of a struct.
    pub(super) response: String,
}

#[derive(Clone)]
pub(super) struct Struct {
    pub(super) name: String,
    pub(super) doc: String,
    /// In the order of their declaration.
    pub(super) fields: Vec<Field>,
    /// Whether callers pass it in.
    pub(super) is_input: bool,
    /// Whether Brain returns it.
    pub(super) is_output: bool,
}

impl Struct {
    pub(super) fn required(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| !field.optional)
    }

    pub(super) fn optional(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.optional)
    }
}

#[derive(Clone)]
pub(super) struct Field {
    pub(super) name: String,
    pub(super) doc: String,
    pub(super) shape: Shape,
    pub(super) optional: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Shape {
    Text,
    Boolean,
    Integer,
    Float,
    Timestamp,
    /// An object whose keys belong to the host.
    Json,
    Choice(String),
    Struct(String),
    List(Box<Shape>),
    /// With strings for keys.
    Map(Box<Shape>),
}

impl Shape {
    /// What is left inside any lists and maps.
    pub(super) fn innermost(&self) -> &Self {
        match self {
            Self::List(item) | Self::Map(item) => item.innermost(),
            _ => self,
        }
    }

    /// Whether parsing JSON already gives the value that a caller should see.
    pub(super) fn is_plain(&self) -> bool {
        !matches!(self.innermost(), Self::Timestamp | Self::Struct(_))
    }
}

/// A closed set of words.
pub(super) struct Choice {
    pub(super) name: String,
    pub(super) doc: String,
    pub(super) words: Vec<Word>,
}

pub(super) struct Word {
    pub(super) word: String,
    pub(super) doc: String,
}

impl Api {
    pub(super) fn inputs(&self) -> impl Iterator<Item = &Struct> {
        self.structs.iter().filter(|item| item.is_input)
    }

    pub(super) fn outputs(&self) -> impl Iterator<Item = &Struct> {
        self.structs.iter().filter(|item| item.is_output)
    }

    /// Rewrites the names of fields and operations that `doc` quotes, with `rename`.
    pub(super) fn rename_in(&self, doc: &str, rename: fn(&str) -> String) -> String {
        let requests = || self.operations.iter().map(|operation| &operation.request);
        let is_name = |word: &str| {
            let mut fields = self.structs.iter().chain(requests()).flat_map(|item| &item.fields);
            fields.any(|field| field.name == word)
                || self.operations.iter().any(|operation| operation.name == word)
        };
        let parts = doc.split('`').enumerate().map(|(index, part)| {
            if index % 2 == 1 && is_name(part) { rename(part) } else { part.to_owned() }
        });
        parts.collect::<Vec<_>>().join("`")
    }
}
