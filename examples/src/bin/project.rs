//! A project draws on three brains. Its reviewed lesson reaches the master brain, and its
//! workaround does not.

use brain_core::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let store = Store::open(folder.path().join("company.brain"))?;
    store.define_brain(DefineBrain::new("master").role(Role::Master).owner("person:ines"))?;
    let sources = [
        ("research", Role::Domain, "Most buyers read our pages on a phone"),
        ("brand", Role::Brand, "Our pages use plain words and no slogans"),
        ("org", Role::Org, "Legal must approve pages that name a price"),
    ];
    for (name, role, fact) in sources {
        store.define_brain(DefineBrain::new(name).role(role).parent("master"))?;
        store.remember(Remember::new(fact).brain(name))?;
    }
    let launch =
        DefineBrain::new("launch").role(Role::Project).parent("master").owner("person:ines");
    store.define_brain(
        launch.description("The spring launch").inherits(sources.map(|(name, ..)| name)),
    )?;
    store
        .grant(GiveGrant::new("agent:writer").brain("launch").read(Disclosure::Full).write(true))?;

    println!("== What the writer works from");
    let writer = store.as_actor("agent:writer")?;
    for memory in writer.context(Context::new().brain("launch").query("the landing page"))?.memories
    {
        println!("{}: {}", memory.brain, memory.text);
    }

    println!("== What the writer learns");
    let lesson =
        writer.remember(Remember::new("A short demo converts best").brain("launch"))?.memory;
    writer.remember(
        Remember::new("The preview server needs a restart after lunch").brain("launch"),
    )?;
    let direct = store.remember(Remember::new(&lesson.text).brain("master"));
    println!("written straight to the master: {:?}", direct.map_err(|error| error.kind()).err());

    println!("== The master brain, after Ines has reviewed the lessons");
    let ines = store.as_actor("person:ines")?;
    ines.return_lesson(lesson.id)?;
    ines.dissolve("launch")?;
    for memory in ines.list(List::new().brain("master"))?.memories {
        println!("{}: {}", memory.form, memory.text);
    }
    Ok(())
}
