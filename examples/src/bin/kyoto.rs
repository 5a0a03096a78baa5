//! A trip's brain is born, inherits, learns, returns one lesson and is dissolved.

use brain_core::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let store = Store::open(folder.path().join("family.brain"))?;
    store.define_brain(DefineBrain::new("kai").owner("person:kai").guardians(["person:mei"]))?;
    let mei = store.as_actor("person:mei")?;
    mei.remember(Remember::new("Kai eats no pork").brain("kai").domain("food").key("diet"))?;
    mei.remember(Remember::new("Kai is struggling with maths").brain("kai").domain("school"))?;

    println!("== Birth");
    let trip = DefineBrain::new("kyoto").role(Role::Event).owner("person:mei");
    store.define_brain(trip.inherits([Inheritance::new("kai").domain("food")]))?;
    mei.grant(GiveGrant::new("agent:guide").brain("kyoto").read(Disclosure::Full).write(true))?;
    let guide = store.as_actor("agent:guide")?;
    show(&guide, "kyoto")?;

    println!("== The diet changes before departure");
    mei.remember(Remember::new("Kai eats no meat at all").brain("kai").key("diet"))?;
    show(&guide, "kyoto")?;

    println!("== On the trip");
    guide.remember(Remember::new("Kai likes ramen").brain("kyoto"))?;
    guide.remember(
        Remember::new("Kai was too tired for the temple this afternoon").brain("kyoto"),
    )?;
    let here =
        guide.remember(Remember::new("We are at Gion station").brain("kyoto").layer(Layer::Now))?;
    show(&guide, "kyoto")?;

    println!("== Return");
    for lesson in mei.lessons("kyoto")?.lessons {
        let kept = mei.return_lesson(lesson.memory.id)?.memory;
        println!(
            "to {}: {} ({})",
            kept.brain,
            kept.text,
            kept.extraction_method.unwrap_or_default()
        );
    }

    println!("== Dissolution");
    mei.dissolve(Dissolve::new("kyoto").keep_days(0))?;
    println!(
        "the live location: {:?}",
        store.get(here.memory.id).map_err(|error| error.kind()).err()
    );
    show(&mei, "kai")
}

fn show(reader: &Store, brain: &str) -> Result<(), Box<dyn std::error::Error>> {
    for memory in reader.context(Context::new().brain(brain))?.memories {
        println!("{}: {}", memory.brain, memory.text);
    }
    Ok(())
}
