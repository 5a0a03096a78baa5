//! An input is a file's extension on one line, and then the file.

use brain_core::{Encode, Export, GiveGrant, Import, Remember};

use crate::{assert_sound, open_in, unless_refused};

const EXTENSIONS: [&str; 5] = ["json", "jsonl", "ics", "md", "txt"];

/// Whatever goes in leaves the store sound, and goes in only once.
pub(crate) fn check(input: &[u8]) {
    let split = |name: &'static str| {
        Some((name, input.strip_prefix(name.as_bytes())?.strip_prefix(b"\n")?))
    };
    let (extension, bytes) = EXTENSIONS.into_iter().find_map(split).unwrap_or(("json", input));
    let folder = tempfile::tempdir().expect("a folder");
    let path = folder.path().join("input").with_extension(extension);
    std::fs::write(&path, bytes).expect("room for the input");

    let (store, request) = (open_in(folder.path()), Import::new(path.to_string_lossy()));
    if unless_refused(store.import_from(request.clone())).is_some_and(|first| first.stored > 0) {
        let again = store.import_from(request).expect("a second import");
        assert_eq!((again.stored, again.removed), (0, 0));
        assert_sound(&store);
    }
}

pub(crate) fn own_export() -> Vec<Vec<u8>> {
    let folder = tempfile::tempdir().expect("a folder");
    let (store, path) = (open_in(folder.path()), folder.path().join("export.jsonl"));
    let fill = || {
        store.remember(Remember::new("Blue").key("door"))?;
        store.remember(Remember::new("Green").key("door"))?;
        store.encode(Encode::new("I live in Ghent", ""))?;
        store.grant(GiveGrant::new("agent:cook").write(true))?;
        store.export(Export::new(path.to_string_lossy()))
    };
    fill().expect("an export");
    vec![format!("jsonl\n{}", crate::read(&path)).into_bytes()]
}
